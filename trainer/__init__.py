"""The models, in torch and PyG. Imported only to train and to embed."""
