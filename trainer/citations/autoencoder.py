"""What the two citation autoencoders have in common."""

from trainer.descent import Learner
from trainer.text_features import Matrix


class Autoencoder(Learner):
    def encode(self) -> tuple[Matrix, Matrix]:
        """Each paper's vector for citing and for being cited, from all the citations of the task."""
        raise NotImplementedError
