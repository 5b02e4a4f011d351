"""Matching by title: a quick search for all references, then wider ones for those that are left."""

from collections.abc import Sequence

from citescout.matching.candidates import Candidate, by_first_part, by_words
from citescout.matching.question import Question
from citescout.matching.verdict import Verdict
from graphdb import lucene
from graphdb.connection import Graph
from graphdb.identity.authors import surnames
from graphdb.identity.likeness import stems
from graphdb.identity.titles import plain
from graphdb.records import Reference

EXACT_HITS, WIDE_HITS, FIRST_PART_HITS = 6, 8, 30
# In a title of more words, those that are spelled right find the paper.
FEW_WORDS = 5
LONGEST_FIRST_PART = 8
# A word in this many titles is a word, not a typo.
REAL_WORD = 3


def match_titles(
    graph: Graph, references: Sequence[Reference], led_to: Sequence[list[Candidate]]
) -> list[Verdict]:
    """`led_to` holds the papers that each reference's ids lead to. They win unless the rest of it disagrees."""
    questions = [Question(reference) for reference in references]
    by_id = [_confirmed(question, found) for question, found in zip(questions, led_to, strict=True)]
    _search(graph, [question for question, verdict in zip(questions, by_id, strict=True) if not verdict])
    return [
        verdict or _weigh(question, found)
        for question, verdict, found in zip(questions, by_id, led_to, strict=True)
    ]


def _confirmed(question: Question, led_to: list[Candidate]) -> Verdict | None:
    alike = [found for found in led_to if question.resembles(found.paper)]
    if len(alike) > 1:
        question.consider(alike)
        if question.settled:
            return question.verdict()
    return Verdict(max(alike, key=lambda found: found.cited).paper) if alike else None


def _weigh(question: Question, led_to: list[Candidate]) -> Verdict:
    """An id that leads to another title was copied from the wrong entry, or the paper was renamed."""
    verdict = question.verdict()
    if not led_to or (verdict.paper and question.settled):
        return verdict
    paper = max(led_to, key=lambda found: found.cited).paper
    return Verdict(close=(paper,), ambiguous=True) if question.contradicts(paper) else Verdict(paper)


def _search(graph: Graph, questions: list[Question]) -> None:
    for query, limit in ((_exact, EXACT_HITS), (_wide, WIDE_HITS), (_misspelled, WIDE_HITS)):
        questions = [question for question in questions if not question.settled]
        for question, found in zip(
            questions, by_words(graph, list(map(query, questions)), limit), strict=True
        ):
            question.consider(found)
    questions = [question for question in questions if not question.settled]
    _rule_out_real_words(graph, questions)
    short = [one for one in questions if one.bare and len(one.title.split()) <= LONGEST_FIRST_PART]
    titles = [plain(question.title) for question in short]
    for question, found in zip(short, by_first_part(graph, titles, FIRST_PART_HITS), strict=True):
        question.consider(found)


def _exact(question: Question) -> str:
    words = lucene.terms(plain(question.title))
    return f"+{lucene.all_of('title', words)} {_authors(question)}" if words else ""


def _wide(question: Question) -> str:
    text = question.reference.text
    # The index keeps a title's Greek letters and LaTeX as they are.
    words = lucene.terms(f"{plain(question.title)} {question.title} {plain(text)}")
    authors = lucene.any_of("authors", words) + "^0.5" if text and not question.bare else _authors(question)
    return f"+{lucene.any_of('title', words)} {authors}" if words else ""


def _misspelled(question: Question) -> str:
    words = lucene.terms(plain(question.title))
    if not 0 < len(words) <= FEW_WORDS or (question.reference.authors and len(words) > 2):
        return ""
    return lucene.all_of("title", map(lucene.roughly, words))


def _authors(question: Question) -> str:
    names = lucene.terms(" ".join(surnames(question.reference.authors[:3])))
    return lucene.any_of("authors", names) + "^0.5" if names else ""


def _rule_out_real_words(graph: Graph, questions: list[Question]) -> None:
    """ "Deep nets" is no typo for "Deep sets": both words are in use."""
    doubts = []
    for question in questions:
        for paper in question.unconfirmed_typos if question.bare else ():
            pair = (question.title, paper.title)
            for title, other in (pair, pair[::-1]):
                known = set(stems(other))
                odd = [word for word in lucene.terms(plain(title)) if not known.issuperset(stems(word))]
                doubts.append((question, paper, lucene.all_of("title", odd[:1]) if odd else ""))
    hits = by_words(graph, [query for *_, query in doubts], REAL_WORD)
    for (question, paper, _), given, known in zip(doubts[::2], hits[::2], hits[1::2], strict=True):
        if len(given) == REAL_WORD and len(known) == REAL_WORD:
            question.rule_out(paper)
