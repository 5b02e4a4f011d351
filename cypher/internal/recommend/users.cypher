// For each dataset, $most of its users: first those in $alike, in that order, then the most recent.
UNWIND $wanted AS wanted
MATCH (dataset:Dataset {id: wanted.dataset})
CALL (dataset, wanted) {
  MATCH (dataset)<-[:USES]-(user:Paper) WHERE user.id IS :: STRING NOT NULL
  WITH DISTINCT user, head([i IN range(0, size(wanted.alike) - 1) WHERE wanted.alike[i] = user.id]) AS place
  RETURN user, place ORDER BY place, user.year IS NULL, user.year DESC, user.id LIMIT $most
}
RETURN dataset.id AS dataset, user {.id, .title, .year} AS user, place IS NOT NULL AS alike
