// Why a dataset is recommended: your papers that use it, and the papers one citation away that do.
// The Table view has the chance and the sentence of each use that was found in text.
// `unknown_ids` lists those of your ids that name nothing, in a row of its own if there is no other.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], dataset: 'squad', k: 6}
CALL () {
  UNWIND $papers AS given
  OPTIONAL MATCH (exact:Paper {id: given})
  // A bare arXiv id, or an id that a merge has sent to another paper, will do too.
  WITH given, CASE WHEN exact IS NOT NULL OR given IS NULL THEN exact.id ELSE head(COLLECT {
    WITH given, split(replace(toLower(toString(given)), 'arxiv:', ''), 'v')[0] AS bare
    CALL (given, bare) {
      MATCH (p:Paper) WHERE p.id = 'arxiv:' + bare OR p.arxiv_id = bare RETURN p
      UNION ALL
      WITH '"' + replace(replace(toString(given), '\\', '\\\\'), '"', '\\"') + '"' AS quoted, bare
      CALL db.index.fulltext.queryNodes('other_ids', quoted + CASE WHEN bare =~ '[\\d.]+' THEN ' "arxiv:' + bare + '"' ELSE '' END)
      YIELD node AS p WHERE p:Paper RETURN p
    }
    RETURN p.id
  }) END AS id
  RETURN collect(id) AS ids, collect(CASE WHEN id IS NULL THEN given END) AS unknown_ids
}
OPTIONAL MATCH (exact:Dataset {id: $dataset})
WITH ids, unknown_ids, CASE WHEN exact IS NOT NULL THEN exact
  ELSE head(COLLECT { MATCH (d:Dataset) WHERE $dataset IN [] + d.other_ids RETURN d }) END AS dataset
WITH ids, dataset, unknown_ids + CASE WHEN dataset IS NULL THEN [$dataset] ELSE [] END AS unknown_ids
OPTIONAL CALL (ids, dataset) {
  // The strongest paths are looked for first, so the search can stop at $k.
  MATCH (yours:Paper) WHERE yours.id IN ids AND dataset IS NOT NULL
  WITH yours, COUNT { (yours)<-[:CITES]-() } AS cited, COUNT { (dataset)<-[:USES]-() } AS used
  UNWIND ['own', CASE WHEN cited <= used THEN 'via paper' ELSE 'via dataset' END] AS way
  WITH yours, way ORDER BY way <> 'own', cited, yours.id
  CALL (yours, way, dataset) {
    WITH way WHERE way = 'own'
    MATCH path = (yours)-[use:USES|INTRODUCES]->(dataset)
    RETURN yours AS user, use, path
    UNION ALL
    // It starts from the end that has fewer links.
    CALL (yours, way, dataset) {
      WITH way WHERE way = 'via paper' MATCH (yours)-[:CITES]-(user:Paper) RETURN DISTINCT user
      UNION ALL
      WITH way WHERE way = 'via dataset' MATCH (dataset)<-[:USES|INTRODUCES]-(user:Paper) RETURN DISTINCT user
    }
    MATCH path = (yours)-[:CITES]-(user)-[use:USES|INTRODUCES]->(dataset)
    RETURN user, use, path
  }
  RETURN yours, user, use, path LIMIT toInteger($k)
}
WITH * WHERE path IS NOT NULL OR unknown_ids <> []
RETURN yours.title AS your_paper, user.title AS used_by, use.chance AS chance, use.quote AS quote, unknown_ids, path
