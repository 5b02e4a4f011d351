"""Whether a literature knows anything of a topic."""

import math

from citescout.arrays.sparse import best
from citescout.models.literature import Literature
from citescout.reading.scoring.field import is_covered, parts
from citescout.reading.scoring.sense import title_cosines
from citescout.text.encoder import SentenceEncoder, Vector
from citescout.text.meanings import Meanings
from citescout.text.wording import stems

NEAREST, FEW = 10, 3
# `python -m benchmarks.meaning.fitting` prints these anew.
WEIGHTS = {"base": 3.17, "titles": 14.33, "citing": 13.54, "elsewhere": -9.42, "size": -1.09}
# A wrong path shows itself by its titles, whereas a wrong refusal leaves the reader with nothing.
LEAST_LOGIT = 0


def knows_topic(literature: Literature, topic: str, encoder: SentenceEncoder | None = None) -> bool:
    """Without an encoder, some paper must have most words of some part."""
    meanings = literature.meanings

    def knows(part: str) -> bool:
        if encoder is None or meanings is None:
            return is_covered(literature, part)
        vector = encoder(part)
        signals = field_signals(literature, meanings, meanings.gloss(vector).reading(vector))
        if sum(WEIGHTS[name] * value for name, value in signals.items()) >= LEAST_LOGIT:
            return True
        return _is_named(literature, part) and not all(map(encoder.knows, part.split()))

    return any(map(knows, parts(topic)))


def field_signals(literature: Literature, meanings: Meanings, vector: Vector) -> dict[str, float]:
    """Titles on a subject are not enough: a field's papers cite stray works from every other."""
    cosines = title_cosines(literature, meanings, vector)
    citing = cosines * (literature.references[: len(cosines)] > 0) if literature.references.any() else cosines
    return {
        "base": 1,
        "titles": float(cosines[best(cosines, NEAREST)].sum()) / NEAREST,
        "citing": float(citing[best(citing, FEW)].sum()) / FEW,
        "elsewhere": meanings.foreignness(vector),
        "size": math.log1p(min(literature.size, len(meanings.rows))),
    }


def _is_named(literature: Literature, text: str) -> bool:
    """Whether the best match has all the words in its title: a coined name means nothing to an encoder."""
    titles = literature.titles.at(literature.match(text).best(1))
    return any(set(stems(text)) <= set(stems(title)) for title in titles)
