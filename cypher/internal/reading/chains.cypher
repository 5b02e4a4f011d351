// For each step, the papers in between on a shortest chain of two or three citations from an origin, or with
// $further of two to one. Chains are followed from the citing end: a paper may have a great many citers.
WITH COLLECT { MATCH (step:Paper) WHERE step.id IN $steps RETURN step } AS steps,
  COLLECT { MATCH (origin:Paper) WHERE origin.id IN $origins RETURN origin } AS origins
CALL (steps, origins) {
  UNWIND CASE WHEN $further THEN steps ELSE [] END AS step
  MATCH chain = (step)-[:CITES*2]->(origin) WHERE origin IN origins
  RETURN step, chain
  UNION ALL
  UNWIND CASE WHEN $further THEN [] ELSE origins END AS origin
  MATCH chain = (origin)-[:CITES*2..3]->(step) WHERE step IN steps
  RETURN step, chain
}
WITH step, nodes(chain)[1..-1] AS between
ORDER BY size(between), reduce(citers = 0, paper IN between | citers + COUNT { (paper)<-[:CITES]-() }) DESC,
  [paper IN between | paper.id]
RETURN step.id AS id, collect([paper IN between | paper {.id, .title}])[0] AS between
