// For each search and each of its datasets, the users one citation from its papers: how many, and the $most
// with the closest ties. The caller picks the `route` that reads the fewest links. No user counts before a
// dataset's `earliest` year.
UNWIND $searches AS search
WITH search.papers AS papers, search.datasets AS datasets, search.earliest AS earliest, search.route AS route,
  search.among AS among, search.left_out AS left_out
CALL (*) {
  CALL (papers, datasets, route, among) {
    // The join reads each side's links once.
    WITH 1 AS taken WHERE route = 'join'
    MATCH (yours:Paper)-[citation:CITES]-(user)-[use:USES]->(dataset:Dataset)
    USING JOIN ON user
    WHERE yours.id IN papers AND dataset.id IN datasets
    RETURN yours, citation, user, use
    UNION ALL
    // Expanding reads all links of every neighbour, and none of a dataset's.
    WITH 1 AS taken WHERE route = 'expand'
    MATCH (yours:Paper)-[citation:CITES]-(user) WHERE yours.id IN papers
    UNWIND [(user)-[use:USES]->(dataset:Dataset) WHERE dataset.id IN datasets | use] AS use
    RETURN yours, citation, user, use
    UNION ALL
    // Only the users `among`, which the caller knows to be the closest. Each link is read at its start.
    MATCH (start:Paper) WHERE start.id IN CASE route WHEN 'among' THEN papers + among ELSE [] END
    UNWIND [(start)-[citation:CITES]->(:Paper) | citation] AS citation
    UNWIND [[start, endNode(citation)], [endNode(citation), start]] AS pair
    WITH citation, pair[0] AS yours, pair[1] AS user WHERE yours.id IN papers AND user.id IN among
    UNWIND [(user)-[use:USES]->(dataset:Dataset) WHERE dataset.id IN datasets | use] AS use
    RETURN yours, citation, user, use
  }
  // Grouping first has each node's properties and degree read once, and not for every path through it.
  WITH yours, collect([user, use, endNode(citation) = yours]) AS paths
  WITH paths, [COUNT { (yours)<-[:CITES]-() }, yours.id] AS fame
  UNWIND paths AS path
  WITH path[0] AS user, path[1] AS use, path[2] AS citing, fame
  WITH user, endNode(use) AS dataset, citing, sum(1 / sqrt(1 + fame[0])) AS tie, min(fame)[1] AS via, collect(use) AS uses
  WITH dataset.id AS dataset, user, user.id AS id, citing, tie, via, uses
  WHERE user:Paper AND id > '' AND NOT id IN papers AND NOT id IN left_out AND NOT coalesce(user.year < earliest[dataset], false)
  WITH * ORDER BY tie DESC, id
  WITH dataset, citing, count(*) AS users, collect([user, via, uses])[..$most] AS closest
  ORDER BY citing DESC
  RETURN collect([dataset, citing, users, [each IN closest | [{
    id: each[0].id, title: each[0].title, year: each[0].year,
    doi: each[0].doi, arxiv_id: each[0].arxiv_id, other_ids: each[0].other_ids
  }, each[1], any(use IN each[2] WHERE use.chance IS NOT NULL)]]]) AS found
}
RETURN found
