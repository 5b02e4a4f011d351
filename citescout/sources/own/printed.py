"""Whether the title that was guessed from a printed reference can stand for a work."""

import re
from dataclasses import replace

from citescout.bibliography.freeform import join_broken_words
from graphdb.identity.likeness import JOINERS, LONGEST_TITLE
from graphdb.identity.titles import title_key, title_words
from graphdb.identity.works import DISTINCTIVE
from graphdb.records import Reference

_NO_WORK = re.compile(
    r"(?:personal|private) (?:communication|correspondence)|unpublished|in (?:preparation|press)\W*$|ibid\b"
    r"|to (?:be published|appear)|submitted\b|op\.? cit|(?:ph\.? ?d\.?|master'?s|doctoral) (?:thesis|diss)"
    r"|tech(?:nical|\.) rep\w*\W*(?:\d|$)|(?:in:? )?proc(?:eedings|\.)? (?:of|\d)|arxiv\b"
    r"|available (?:at|from)|pp?\. \d|e-?print\b|[a-z-]+/\d{7}|m\.? ?sc?\.? thesis"
    r"|(?:springer|wiley|elsevier|addison|mcgraw|prentice)\b[^a-z]*\w*$|[\w ]{1,25} (?:press|verlag)$",
    re.I,
)
_JOURNAL = re.compile(
    r"\b(?:J|Journal|Phys|Rev|Reviews?|Lett|Letters|Trans|Transactions|Proc|Ann|Annals|Acta|Bull|Soc|Reports"
    r"|Chem|Biol|Sci|Astron|Astrophys|Appl|Nucl|Natl|Acad|Conf|Conference|Symposium)\b"
)
_ORGANISATION = re.compile(r"(?:Organi[sz]ation|Association|Society|Institute|Committee|Council|Team|Group)$")
_NAMES = re.compile(r"(?:(?:[A-Z]\b|[^\W\d_a-z][\w'’]+|and|et al)[ .,&-]*+)++")
_INITIAL = re.compile(r"(?<![\w'’-])[A-Z](?:\.|$| [A-Z]\b)")
_LOWER_CASE_WORD = re.compile(r"(?<![\w\[/-])(?!(?:and|the|for|vol)\b)[a-z]{3,}\b(?![/-]\w*/)")
_VOLUME_AND_PAGE = re.compile(r"\d[:,] ?[A-Z]?\d{2}|\d\(\d+\)|\d[ ,]+\d+ ?[-–] ?\d|\[[a-z-]+/")
_ISSUE = re.compile(r"\.? \d{4}(?: [A-Z][a-z]{2}(?: \d+)?)?; ?\d")
_LAST_NAME = re.compile(r", and [A-Z]\S+ [A-Z]\S+, ")
_VOLUME = re.compile(r"[.,]? [A-Z]?\d{1,3}\b")
_ONE_AUTHOR = re.compile(r"([^\W\d_][\w'’-]+),? ([A-Z]{1,3}\.) ([A-Z][^.,]{5,100})\. ")
_QUOTED = re.compile(r"[,:] “([^“”]{6,400}?)(?:[,.]”|”[,.])")
_DATED = re.compile(r"\d{4}[a-z]?\)?\. $|, “$")
# A name that the patterns for authors did not know, with its initials.
_LAST_AUTHORS = re.compile(r"[A-Z]\. \S{2,30}(?:, [A-Z])?|(?:[a-z]+ ){0,2}\S{2,30} [A-Z]")
_NEXT = re.compile(
    r"\.? ?(?:\(\d{4}[a-z]?\)[.,]?|(?<=\. )\d{4}[a-z]?\.|(?<=\. )) ?([A-Z][^.]{14,300}?)(?:\. |, \d{4})"
)
_DATE_FOLLOWS = re.compile(r"\.? \(\d{4}[a-z]?\)\.? [A-Z]\S*(?: [\w:-]+){0,3} [a-z]{3}")
SHORT = 5  # words


def guessed_again(reference: Reference) -> Reference:
    """Where an organisation or the last of the authors was taken for the title, the title comes next.

    Where the journal was, a title in capitals was taken for the rest of its one author's name.
    """
    guess, text = reference.title, join_broken_words(reference.text)
    if reference.year and reference.authors and (quoted := _QUOTED.search(text)):
        return replace(reference, title=quoted[1])
    if (alone := _ONE_AUTHOR.match(text)) and guess and text.startswith(guess, alone.end()):
        again = replace(reference, title=alone[3], authors=(f"{alone[2]} {alone[1]}",))
        return again if has_usable_title(again) else reference
    if not (guess and (found := _NEXT.match(text.partition(guess)[2]))):
        return reference
    is_name = _LAST_AUTHORS.fullmatch(guess) or not _LOWER_CASE_WORD.search(guess)
    if not is_name or re.search(r"\d\d", guess) or _JOURNAL.search(guess):
        return reference
    again = replace(reference, title=found[1])
    is_title = reference.year and len(found[1].split()) > 2 and not _JOURNAL.search(found[1])
    return again if is_title and has_usable_title(again) else reference


def has_usable_title(reference: Reference) -> bool:
    """Styles that print no title leave a journal, a publisher or an author in its place."""
    title = reference.title
    if not title_key(title) or len(title) > LONGEST_TITLE or title in reference.ids:
        return False
    if not reference.text:  # it was a field of its own
        return True
    words = [word for word in title_words(title) if not word.isdecimal()]
    # One word is mostly a piece of a name or a journal, unless it follows the date or is quoted.
    is_bare = len(words) < 2 and (title.isascii() or len(title) < 6)
    if _NO_WORK.match(title) or (is_bare and not _DATED.search(reference.text.partition(title)[0])):
        return False
    if JOINERS.isdisjoint(title.split()) and _LAST_AUTHORS.fullmatch(title):
        return False
    if _ISSUE.match(reference.text.partition(title)[2]) or title.endswith("et al"):
        return False
    if reference.text.startswith(title) and _DATE_FOLLOWS.match(reference.text, len(title)):
        return False  # an organisation that is the author
    if not _LOWER_CASE_WORD.search(title) and _is_no_title(title, words, reference.text):
        return False
    is_long = len(title_key(title)) >= DISTINCTIVE or not title.isascii()
    return bool(reference.authors or reference.ids or (reference.year and is_long))


def _is_no_title(title: str, words: list[str], text: str) -> bool:
    if _VOLUME_AND_PAGE.search(title):
        return True
    if _ORGANISATION.search(title) and text.startswith(title):
        return True
    if sum(len(word) > 3 for word in words) >= SHORT:
        return False
    if _LAST_NAME.match(text.partition(title)[2]) and _NAMES.fullmatch(title):
        return True
    return bool(
        _JOURNAL.search(title)
        or _VOLUME.match(text.partition(title)[2])
        or (_NAMES.fullmatch(title) and _INITIAL.search(title) and len(words) <= 2 * len(_letters(words)) + 1)
    )


def _letters(words: list[str]) -> list[str]:
    return [word for word in words if len(word) == 1]
