// What to read before a paper: foundations first, the paper last. Browser draws the citations between the steps,
// and its Table view gives the order. This uses citations alone, so `citescout read` may choose other papers.
// :param {paper: 'arxiv:1706.03762', k: 12}
MATCH (goal:Paper {id: $paper})
CALL (goal) {
  CALL (goal) {
    MATCH (goal)-[:CITES]->(paper:Paper)
    RETURN paper, 1 AS cited, 0 AS behind, 0 AS together
    UNION ALL
    MATCH (goal)-[:CITES]->(:Paper)-[:CITES]->(paper:Paper)
    RETURN paper, 0 AS cited, 1 AS behind, 0 AS together
    UNION ALL
    MATCH (goal)<-[:CITES]-(:Paper)-[:CITES]->(paper:Paper)
    RETURN paper, 0 AS cited, 0 AS behind, 1 AS together
  }
  WITH paper, max(cited) AS cited, sum(behind) AS behind, sum(together) AS together
  WHERE paper <> goal AND (cited = 1 OR (behind > 0 AND NOT (paper)-[:CITES]->(goal)))
  // Its references build on it, and its citers cite it too. The divisor holds back a paper that everybody cites.
  WITH paper, (1 + 2 * cited) * sqrt(1 + behind) * (1 + together) / (10 + COUNT { (paper)<-[:CITES]-() }) AS score
  ORDER BY score DESC, paper.id LIMIT toInteger($k) - 1
  RETURN collect(paper) AS steps
}
UNWIND steps + goal AS paper
// A paper reaches more of the steps than any that it builds on, whatever their years say.
WITH goal, steps, paper, COUNT {
  MATCH ANY (paper) (()-[:CITES]->(next) WHERE next IN steps)+ (other) WHERE other <> paper
} AS reached
ORDER BY paper = goal, reached, paper.year, paper.id
RETURN paper.id AS id, paper.title AS title, paper.year AS year, paper,
  [link = (paper)-[:CITES]->(earlier) WHERE earlier IN steps AND earlier <> paper | link] AS builds_on
