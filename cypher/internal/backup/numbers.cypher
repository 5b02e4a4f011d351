// Once a transaction has read a large value, Neo4j 5.26 takes as long again for each list of numbers that it
// reads. So the nodes that hold models and the ledger are listed apart from those that hold vectors.
MATCH (node)
RETURN any(label IN labels(node) WHERE label STARTS WITH 'Citescout') AS internal, collect(id(node)) AS numbers
