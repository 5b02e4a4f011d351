"""What is kept of a paper's text. Graphs store it by position: add fields and cues at the end only."""

import msgspec

from graphdb.messagepack import pack, unpack
from graphdb.records import Reference

VERSION = 1
PLACES = (
    *("title", "abstract", "introduction", "related", "method", "data", "experiments", "conclusion"),
    *("table", "figure", "heading"),
)
CUES = (
    "mentions",
    *PLACES,
    # Beside the name, or beside the list that it is in.
    *("called_data", "called_loosely", "called_split", "called_task", "called_method", "called_other"),
    *("listed_as_data", "holds", "acts", "after_on", "after_from", "after_in", "after_with", "after_for"),
    *("after_the", "after_our", "after_like", "after_a", "tested_on", "pretrained_on", "taken_from"),
    *("after_using", "presented", "cited", "listed", "opens", "bracketed", "scored"),
    *("called_directly", "called_kind", "called_source"),
    # Anywhere in its sentence.
    *("we", "data_word", "use_word", "result_word", "best_word", "size_word", "others_word"),
    *("pretrain_word", "train_word", "new_word", "pointer_word", "method_word", "denial_word"),
    *("stated", "figures", "aside_word", "after_conclusion"),
    # How often the paper writes the name in lower case, as it would an everyday word.
    "lower_case",
    # Of the table that it is in.
    *("cell", "among_rivals", "beside_ours", "among_scores", "ablation"),
    *("claim", "test_word"),
)


class Name(msgspec.Struct, frozen=True, array_like=True):
    """A name that may be a dataset's. `counts` has a byte for each of `CUES`: the mentions that show it.

    `quote` and `reference` are positions in `Names`. `meaning` spells out an acronym. `identifier` is set for
    an accession number or a DOI.
    """

    text: str
    counts: bytes
    quote: int
    meaning: str = ""
    reference: int | None = None
    link: str = ""
    identifier: str = ""

    @property
    def is_only_tabled(self) -> bool:
        return self.counts[0] == self.count("table")

    def count(self, cue: str) -> int:
        """A stored record lacks the cues that were added after it."""
        position = _POSITION[cue]
        return self.counts[position] if position < len(self.counts) else 0


class Quote(msgspec.Struct, frozen=True, array_like=True):
    text: str
    section: str


class Names(msgspec.Struct, frozen=True, array_like=True):
    """One paper's names, likeliest first. `length` counts the characters read after title and abstract."""

    version: int = VERSION
    length: int = 0
    names: tuple[Name, ...] = ()
    quotes: tuple[Quote, ...] = ()
    references: tuple[Reference, ...] = ()

    def packed(self) -> bytes:
        return pack(self)

    @classmethod
    def unpacked(cls, packed: bytes) -> "Names":
        return unpack(packed, cls)


_POSITION = {cue: position for position, cue in enumerate(CUES)}
