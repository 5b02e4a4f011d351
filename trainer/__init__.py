"""The models, in torch and PyG. Imported only to train and to embed."""

import warnings

# PyG trips this as it is imported, and a user can do nothing about it.
warnings.filterwarnings("ignore", "`torch.jit.script` is deprecated", FutureWarning)
# Torch has no read-only tensors. Those that we make of mapped arrays are only read.
warnings.filterwarnings("ignore", "The given NumPy array is not writable", module="trainer|citescout")
