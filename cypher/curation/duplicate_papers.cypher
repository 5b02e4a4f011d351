// Papers that share a DOI, an arXiv id, or a title but for case and punctuation; the most linked first.
// Look before you merge: different works can have one title.
// :param {k: 20}
MATCH (paper:Paper) WHERE paper.id IS :: STRING NOT NULL
UNWIND [
  ['same DOI', toLower(toStringOrNull(paper.doi))],
  ['same arXiv id', toStringOrNull(paper.arxiv_id)],
  ['same title', reduce(title = toLower(toStringOrNull(paper.title)), sign IN split(' .,:;!?-–—()’\'"', '') |
                        replace(title, sign, ''))]
] AS mark
WITH paper, mark WHERE mark[1] <> ''
WITH mark, collect(paper) AS papers WHERE 1 < size(papers) <= 10
UNWIND papers AS a
UNWIND papers AS b
WITH mark, a, b, COUNT { (a)--() } AS a_links, COUNT { (b)--() } AS b_links
WHERE a_links > b_links OR (a_links = b_links AND a.id < b.id)
WITH a, b, a_links + b_links AS links, min(mark[0]) AS why
RETURN a.id AS keep, toStringOrNull(a.title) AS keep_name, b.id AS drop, toStringOrNull(b.title) AS drop_name, why
ORDER BY why, links DESC, keep, drop LIMIT toInteger($k)
