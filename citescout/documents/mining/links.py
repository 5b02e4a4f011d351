"""The known datasets that each of a paper's candidates may mean, and the numbers that tell which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citescout.documents.mining.candidates import Candidate
from citescout.documents.mining.catalogue import Catalogue
from citescout.documents.mining.likeness import Likeness, likeness_to, pieces
from citescout.documents.mining.record import Names
from citescout.documents.mining.spans import is_plain_word

MOST_GUESSES = 3


class Link(NamedTuple):
    """A guess is a dataset that the candidate's names only resemble. `numbers` are for the forest."""

    candidate: Candidate
    dataset: str
    is_guess: bool
    numbers: tuple[float, ...]


class _Guess(NamedTuple):
    """`quoted` and `named` are the shares of the missing pieces in its quotes and in the paper's names."""

    support: float
    quoted: float
    named: float
    likeness: Likeness


def find_links(candidates: Sequence[Candidate], record: Names, catalogue: Catalogue) -> Iterator[Link]:
    """`candidates` are those of one paper."""
    if not catalogue.datasets:
        return
    firm = {c.dataset: c for c in candidates if c.fit is not None}
    named = {piece for name in record.names if not name.is_only_tabled for piece in pieces(name.text)}
    guesses = {c: _guesses(c, record, named, catalogue) for c in candidates}
    mentions: Counter[str] = Counter()
    support: dict[str, list[float]] = defaultdict(list)
    for candidate, some in guesses.items():
        for guess in some[:MOST_GUESSES]:
            mentions[guess.likeness.dataset] += candidate.count("mentions")
            support[guess.likeness.dataset].append(guess.support)
    for candidate, some in guesses.items():
        own = candidate.count("mentions")
        rivals = [firm[g.likeness.dataset].count("mentions") for g in some if g.likeness.dataset in firm]
        best = [*(guess.support for guess in some[:2]), 0, 0]
        chosen = [g for g in some[:MOST_GUESSES] if g.likeness.dataset not in firm]
        if candidate.fit is not None:
            chosen.append(_Guess(2, 1, 1, Likeness(candidate.dataset, 1)))
        for guess in chosen:
            like = guess.likeness
            numbers = (
                *guess[:3],
                like.share,
                len(like.missing),
                sum(map(str.isdigit, like.missing)),
                *like[3:],
                len(some),
                guess.support - best[guess.support == best[0]],
                len(support[like.dataset]),
                mentions[like.dataset] / own,
                max(support[like.dataset], default=0),
                len(rivals),
                sum(rivals) / own,
                len(pieces(title := catalogue.datasets[like.dataset].name)),
                *likeness_to(title, candidate.names[0].text),
            )
            yield Link(candidate, like.dataset, like.dataset not in firm, numbers)


def _guesses(candidate: Candidate, record: Names, named: set[str], catalogue: Catalogue) -> list[_Guess]:
    """One for each dataset, the best supported first."""
    alike = [each for each in _lookalikes(candidate, catalogue) if each.dataset != candidate.dataset]
    if not alike:
        return []
    quoted = {piece for name in candidate.names for piece in pieces(record.quotes[name.quote].text)}
    numbers = {piece for piece in pieces(candidate.names[0].text) if piece.isdigit()}
    text = candidate.names[0].text
    is_plain, is_word = is_plain_word(text), text.isalpha() and candidate.count("lower_case")
    guesses = []
    for like in alike:
        near = _share(like.missing, quoted)
        # "Food" is no more likely to be "Food-101" than any other data on food.
        is_numbered = any(map(str.isdigit, like.missing))
        if near < 1 and (like.is_variant or is_word or (is_plain and is_numbered)):
            continue
        # The 2017 edition is not that of 2019.
        if is_numbered and not numbers.issubset(pieces(catalogue.datasets[like.dataset].name)):
            continue
        far = _share(like.missing, named)
        support = like.share + (1 - like.share) * (0.6 * near + 0.3 * far)
        guesses.append(_Guess(support - 0.3 * like.by_initials - 0.01 * like.is_alias, near, far, like))
    best: dict[str, _Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.support):
        best.setdefault(guess.likeness.dataset, guess)
    return list(best.values())


def _lookalikes(candidate: Candidate, catalogue: Catalogue) -> Iterator[Likeness]:
    if not candidate.is_spoken_of:
        return
    # Capitals stand for nothing else if the catalogue has them, or the paper spells them out.
    is_open = candidate.is_new and not any(name.meaning for name in candidate.names)
    whole = candidate.names[0].text
    for name in candidate.names[:3]:
        # Beside "Yahoo! Webscope", "Yahoo" is not short for "Yahoo! Answers".
        if is_plain_word(name.text) and whole.startswith((f"{name.text} ", f"{name.text}!")):
            continue
        for text in filter(None, (name.text, name.meaning)):
            yield from (each for each in catalogue.lookalikes.of(text) if is_open or not each.by_initials)


def _share(missing: Sequence[str], seen: set[str]) -> float:
    """A single letter is in any text."""
    found = [piece for piece in missing if piece in seen and (len(piece) > 1 or piece.isdigit())]
    return len(found) / len(missing) if missing else 1
