// For each step, the papers in between on a shortest chain of citations from an origin, or with $further to one.
MATCH (step:Paper) WHERE step.id IN $steps
MATCH (origin:Paper) WHERE origin.id IN $origins AND origin <> step
WITH step, CASE WHEN $further THEN [step, origin] ELSE [origin, step] END AS ends
WITH step, ends[0] AS citing, ends[1] AS cited
MATCH chain = allShortestPaths((citing)-[:CITES*..3]->(cited))
WITH step, nodes(chain)[1..-1] AS between
ORDER BY size(between), COUNT { UNWIND between AS paper MATCH (paper)<-[:CITES]-() } DESC, [paper IN between | paper.id]
RETURN step.id AS id, collect([paper IN between | paper {.id, .title}])[0] AS between
