"""People's names, as bibliographies list them."""

import re

MOST_AUTHORS = 100  # of one entry; more tell a match nothing

_INITIALS = re.compile(r"(?:[^\W\d_a-zß-ÿ][. -]{0,2}){1,4}")
_NOBODY = {"others", "et al", "et al.", "anonymous", "[anonymous]", "[no author name available]"}
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_AND = re.compile(r"[,;]? (?:and|und|&) ", re.I)
_BETWEEN = re.compile(r"[|/\n\t·•、，；]")
_PREFIXES = {"Mc", "Mac", "De", "Di", "La", "Van", "Fitz"}
_SUFFIXES = {"Jr", "Jr.", "Sr.", "II", "III"}


def given_name_first(name: str) -> str:
    """`Vaswani, Ashish` and `Vaswani A.` in the order that the graph keeps names in."""
    if name.lower() in _NOBODY:
        return ""
    name = name.removesuffix(",null")  # RefWorks writes this for a missing given name
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if part in _SUFFIXES]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        return " ".join([parts[1], parts[0], *suffixes])
    family, _, last = name.rpartition(" ")
    if last in ("Jr", "Jr.", "2nd", "3rd") and _is_initials(family.rpartition(" ")[2]):  # as PubMed has it
        return given_name_first(family)
    if not (family and _is_initials(last)) or last in _SUFFIXES or "." in family:
        return name
    # In capitals, WANG LI is a whole name.
    return (
        name
        if family.isupper() and re.fullmatch("[A-Z]*[AEIOUY][A-Z]*", last) and last[1:]
        else f"{last} {family}"
    )


def split_names(text: str) -> list[str]:
    """The names in one cell, whichever way its exporter separates them."""
    text = re.sub(r" \(\d+\)", "", text[: MOST_AUTHORS * 50]).strip()  # Scopus adds each author's number
    if text.startswith(("['", '["')):
        return [single or double for single, double in _QUOTED.findall(text)]
    if ";" in text:
        return _AND.sub(";", text).split(";") if re.search(r"; *(?:and|&) ", text, re.I) else text.split(";")
    names: list[str] = []
    for group in _BETWEEN.split(_AND.sub("|", text)):
        parts = [part.strip() for part in group.split(",") if part.strip()]
        if len(parts) == 2 and not all(" " in part for part in parts):
            names.append(group.strip())
            continue
        has_initials = True
        for place, part in enumerate(parts):
            if place and part in _SUFFIXES:
                names[-1] += f", {part}"
            elif _is_initials(part) and not has_initials:
                names[-1] += f", {part}"
                has_initials = True
            else:
                names += _run_together(part)
                has_initials = False
    return names


def _is_initials(text: str) -> bool:
    return bool(_INITIALS.fullmatch(text)) and text.isupper() and not re.search(r"\w\w ", text)


def _run_together(text: str) -> list[str]:
    """Springer writes nothing between names: `Jane DoeRui Roe`."""
    words = text.split(" ")
    for at, word in enumerate(words[1:-1], 1):
        seams = [seam for seam in range(2, len(word)) if word[seam].isupper() and word[seam - 1].islower()]
        if seams and word[: seams[-1]] not in _PREFIXES:
            words[at] = f"{word[: seams[-1]]}|{word[seams[-1] :]}"
    return " ".join(words).split("|")
