UNWIND $asked AS position
CALL db.index.fulltext.queryNodes('paper_text', $queries[position], {limit: $limit}) YIELD node AS p
RETURN position,
       collect([p {.id, .title, .year, .authors, .doi, .arxiv_id, .other_ids}, COUNT { (p)<-[:CITES]-() }]) AS papers
