// For each dataset, those of `alike` that use it, in that order. Failing any, its most recent user.
UNWIND $wanted AS wanted
MATCH (dataset:Dataset {id: wanted.dataset})
WITH dataset, COLLECT {
  UNWIND wanted.alike[..$most] AS id
  MATCH (user:Paper {id: id})
  WITH user WHERE dataset IN [(user)-[:USES]->(used) | used]
  RETURN user
} AS alike
CALL (dataset, alike) {
  UNWIND alike AS user
  RETURN user
  UNION ALL
  WITH dataset WHERE alike = []
  MATCH (dataset)<-[:USES]-(user:Paper) WHERE user.id IS :: STRING NOT NULL
  RETURN user ORDER BY user.year IS NULL, user.year DESC, user.id LIMIT 1
}
RETURN dataset.id AS dataset, user {.id, .title, .year} AS user, alike <> [] AS alike
