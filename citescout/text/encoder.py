"""A pretrained sentence encoder, run by ONNX Runtime so that a query needs no torch."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64

from graphdb.errors import InputError

Vector = NDArray[np.float32]
TOKENIZER = "tokenizer.json"
# Where exported models keep their network, the quickest first.
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
MOST_TOKENS = 128
MOST_CHARACTERS = 20 * MOST_TOKENS
# Every threshold and shipped weight takes unrelated texts to have a cosine near zero. In some families of
# models, such as E5, it is 0.8. Above `CROWDED`, what these texts have in common is taken out of all vectors.
CROWDED = 0.35
UNRELATED = """A recipe for soup; The treaty was signed in winter; Protein folding; Interest rates rose again;
Stars and galaxies; How children learn to read; Sorting networks; Erosion of river banks; A survey of nurses;
We prove a bound on primes; Football results; Repair an old bicycle; Medieval poetry; The court overturned it;
Alloys under stress; Birds that migrate at night; Plan a holiday; Side effects of a new drug; Jazz piano;
This paper studies housing; Detecting objects in photographs; Wheat yields; A grammar of Welsh; Radio waves"""


def network_in(folder: Path) -> Path | None:
    """None unless the folder holds a whole encoder."""
    found = (folder / name for name in NETWORKS if (folder / name).is_file())
    return next(found, None) if (folder / TOKENIZER).is_file() else None


class SentenceEncoder:
    """Threads may share one. `fingerprint` is equal for the same files, whatever they are called."""

    def __init__(self, name: str, folder: Path, network: Path) -> None:
        # The runtime reports to its maker unless this is set before its import.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A text is too small to share between cores, so each text gets one of its own.
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        weights, vocabulary = network.read_bytes(), (folder / TOKENIZER).read_bytes()
        self.name, self.fingerprint = name, xxh3_64(weights).hexdigest() + xxh3_64(vocabulary).hexdigest()
        try:
            tokenizer = Tokenizer.from_str(vocabulary.decode())
            tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._network = onnxruntime.InferenceSession(str(network), options, ["CPUExecutionProvider"])
            self._inputs = [one.name for one in self._network.get_inputs()]
            self._output = self._network.get_outputs()[-1].name
            probes = UNRELATED.split(";")
            first, second = map(self._encode, probes[:2])
        except Exception as error:  # neither library has a narrower base class
            raise InputError(
                f"The sentence encoder in {folder} cannot be run ({error!s:.200}). "
                "Delete or replace that folder, or set CITESCOUT_ENCODER=none."
            ) from None
        self.dimensions, self._centre = len(first), None
        if first @ second > CROWDED:
            self._centre = np.mean([self._encode(text) for text in probes], axis=0)
            self.fingerprint += " centred"

    def __call__(self, text: str) -> Vector:
        """A unit vector for the start of the text."""
        vector = self._encode(text)
        return vector if self._centre is None else unit(vector - self._centre)

    def _encode(self, text: str) -> Vector:
        """The network's own vector, or else the mean of its tokens'.

        Texts are never batched. A quantised network scales a batch as one, so its texts change each other.
        """
        readable = text[:MOST_CHARACTERS].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(readable).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        ((states,),) = self._network.run([self._output], {name: given[name] for name in self._inputs})
        return unit(np.atleast_2d(states).mean(axis=0, dtype=np.float32))

    def knows(self, word: str) -> bool:
        """Whether the word is common enough in general text to be one token."""
        return len(self._tokenizer.encode(word, add_special_tokens=False).ids) == 1


def unit(vector: Vector) -> Vector:
    scaled: Vector = vector / np.linalg.norm(vector)
    return scaled
