"""The memory of a training, beside the release's."""
