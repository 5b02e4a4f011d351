MATCH (d:Dataset) WHERE d.id IN $ids
CALL (d) {
  MATCH (d)<-[:USES]-(user:Paper)
  RETURN count(DISTINCT user) AS uses, collect(DISTINCT user.year) AS years
}
RETURN d {.id, .name, .aliases, .description, .url, .doi, .license, .tasks, .languages, .modalities, .size,
          .other_ids} AS dataset, uses, years,
  head(COLLECT {
    MATCH (d)<-[:INTRODUCES]-(p:Paper)
    RETURN p {.id, .title, .year, .authors, .doi, .arxiv_id, .other_ids} ORDER BY p.year, p.id
  }) AS introduced_by
