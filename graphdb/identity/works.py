"""Whether two records describe one work."""

from graphdb.identity.ids import paper_ids
from graphdb.identity.titles import title_key, title_words
from graphdb.records import Paper, Reference

Work = Reference | Paper


def same_work(a: Work, b: Work) -> bool:
    """By a shared id; else by title, as long as the years and authors do not speak against it."""
    ids_a, ids_b = (paper_ids(work) if isinstance(work, Paper) else set(work.ids) for work in (a, b))
    if ids_a & ids_b:
        return True
    if not (key := title_key(a.title)) or key != title_key(b.title):
        return False
    for scheme in ("arxiv:", "acl:"):
        if all(any(identifier.startswith(scheme) for identifier in ids) for ids in (ids_a, ids_b)):
            return False
    if a.authors and b.authors:
        names_a, names_b = ({word for name in work.authors for word in title_words(name)} for work in (a, b))
        return any(len(name) > 1 for name in names_a & names_b)
    return len(key) >= 20 and not (a.year and b.year and abs(a.year - b.year) > 3)
