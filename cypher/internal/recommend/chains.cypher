// For each dataset, one shortest chain of citations from a paper of the query to a user of it.
MATCH (yours:Paper) WHERE yours.id IN $papers
WITH collect(yours) AS yours
MATCH (dataset:Dataset) WHERE dataset.id IN $datasets
CALL (dataset, yours) {
  MATCH path = ANY SHORTEST (dataset)<-[:USES]-(user:Paper)(()-[:CITES]-(:Paper))+(last WHERE last IN yours)
  RETURN path, last LIMIT 1
}
WITH dataset, path, last, nodes(path)[1] AS user
RETURN dataset.id AS dataset, user {.id, .title, .year} AS user, last.id AS via,
  [link IN reverse(relationships(path)) | [type(link), startNode(link).id, endNode(link).id]] AS links
