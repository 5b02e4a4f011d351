// Datasets that share a DOI, or a name but for case, punctuation and the word "dataset"; then those where
// one's name is the other's alias. Look before you merge: versions and parts of a dataset often match.
// :param {k: 20}
MATCH (dataset:Dataset) WHERE dataset.id IS :: STRING NOT NULL
UNWIND [['same DOI', dataset.doi], ['same name', dataset.name]]
       + [alias IN [] + coalesce(dataset.aliases, []) | ['same name as an alias', alias]] AS mark
WITH dataset, mark[0] AS why,
     reduce(name = toLower(toStringOrNull(mark[1])), sign IN [' dataset', ' corpus'] + split(' ,:_-–/()', '') |
            replace(name, sign, '')) AS key
WHERE key <> ''
WITH key, collect([dataset, why]) AS holders WHERE 1 < size(holders) <= 10
UNWIND holders AS one
UNWIND holders AS other
WITH one[0] AS a, other[0] AS b, CASE WHEN one[1] > other[1] THEN one[1] ELSE other[1] END AS why
WHERE NOT (one[1] = other[1] AND one[1] ENDS WITH 'alias')
WITH a, b, why, COUNT { (a)--() } AS a_links, COUNT { (b)--() } AS b_links
WHERE a_links > b_links OR (a_links = b_links AND a.id < b.id)
WITH a, b, a_links + b_links AS links, min(why) AS why
RETURN a.id AS keep, toStringOrNull(a.name) AS keep_name, b.id AS drop, toStringOrNull(b.name) AS drop_name, why
ORDER BY why, links DESC, keep, drop LIMIT toInteger($k)
