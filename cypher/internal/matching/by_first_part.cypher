// Of all titles that hold some words: those that open with a part of about that length, and the most cited.
UNWIND $asked AS position
CALL (position) {
  CALL db.index.fulltext.queryNodes('paper_text', $queries[position]) YIELD node AS p
  WITH p, COUNT { (p)<-[:CITES]-() } AS cited, toStringOrNull(p.title) =~ $openings[position] AS opens
  ORDER BY cited DESC, p.id
  WITH collect(CASE WHEN opens THEN [p, cited] END)[..$limit] + collect([p, cited])[..3] AS found
  UNWIND found AS pair
  RETURN DISTINCT pair[0] AS p, pair[1] AS cited
}
RETURN position, collect([p {.id, .title, .year, .authors, .doi, .arxiv_id, .other_ids}, cited]) AS papers
