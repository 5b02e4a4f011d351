// What `citescout recommend --method hvgae` computes: pool your papers' Gaussians into one, then rank
// datasets by -KL(query || dataset) x scale + bias.
// Papers without a `mu`, being newer than the model or outside `train --around`, are ignored.
// It returns no rows before `citescout train`, or while a new model is being written onto the nodes.
// `unknown_ids` lists those of your ids that name no paper, in a row of its own if there is no other.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], k: 10}
CALL () {
  UNWIND $papers AS given
  OPTIONAL MATCH (exact:Paper {id: given})
  // A bare arXiv id, or an id that a merge has sent to another paper, will do too.
  WITH given, CASE WHEN exact IS NOT NULL OR given IS NULL THEN exact.id ELSE head(COLLECT {
    WITH given, split(replace(toLower(toString(given)), 'arxiv:', ''), 'v')[0] AS bare
    CALL (given, bare) {
      MATCH (p:Paper) WHERE p.id = 'arxiv:' + bare OR p.arxiv_id = bare RETURN p
      UNION ALL
      WITH '"' + replace(replace(toString(given), '\\', '\\\\'), '"', '\\"') + '"' AS quoted, bare
      CALL db.index.fulltext.queryNodes('other_ids', quoted + CASE WHEN bare =~ '[\\d.]+' THEN ' "arxiv:' + bare + '"' ELSE '' END)
      YIELD node AS p WHERE p:Paper RETURN p
    }
    RETURN p.id
  }) END AS id
  RETURN collect(id) AS ids, collect(CASE WHEN id IS NULL THEN given END) AS unknown_ids
}
OPTIONAL CALL (ids) {
  MATCH (marker:Citescout) WHERE marker.vectors = marker.model_datasets
  WITH collect(marker {.vectors, .vectors_pooling, .vectors_scale, .vectors_size, .vectors_formed}) AS before
  UNWIND before AS state
  WITH state.vectors AS model, state.vectors_pooling AS pooling, state.vectors_scale AS scale,
    state.vectors_size AS dimensions, state.vectors_formed = state.vectors AS formed

  MATCH (paper:Paper) WHERE paper.id IN ids
  WITH *, [paper.mu, paper.sigma2] AS gaussian
  WHERE all(v IN gaussian WHERE CASE WHEN v IS :: LIST<FLOAT> NOT NULL THEN size(v) = dimensions END)
  WITH model, pooling, scale, dimensions, formed, collect(gaussian) AS papers, range(0, dimensions - 1) AS axes
  WITH *, [i IN axes | CASE pooling
    WHEN 'precision' THEN 1 / reduce(sum = 1.0, p IN papers | sum + 1 / p[1][i])
    ELSE reduce(sum = 0.0, p IN papers | sum + p[1][i]) / size(papers) END] AS sigma2
  WITH model, scale, dimensions, formed, axes, sigma2, [i IN axes | CASE pooling
    WHEN 'precision' THEN sigma2[i] * reduce(sum = 0.0, p IN papers | sum + p[0][i] / p[1][i])
    ELSE reduce(sum = 0.0, p IN papers | sum + p[0][i]) / size(papers) END] AS mu

  // Twice the KL is, but for a constant, `kl_offset` plus the squared distance from `kl_form` to this point.
  // Neo4j measures that quickly, in single precision. It rules out only what rounding cannot bring among the best.
  WITH *, [x IN mu + [i IN axes | -(mu[i] ^ 2 + sigma2[i]) / 2] WHERE abs(x) < 1e15 | x] AS point
  CALL (point, scale, dimensions, formed) {
    MATCH (dataset:Dataset)
    WITH dataset, dataset.kl_form AS form
    WITH dataset, CASE WHEN formed AND form IS :: LIST<FLOAT> NOT NULL THEN
      CASE size(form) WHEN size(point) THEN 1 / vector.similarity.euclidean(form, point) END END AS distance
    WITH dataset, distance, toFloatOrNull(dataset.kl_bias) - scale / 2 * (distance + toFloatOrNull(dataset.kl_offset)) AS estimate
    ORDER BY estimate DESC
    WITH collect([dataset, estimate]) AS estimates, max(distance) AS furthest
    WITH estimates, last(COLLECT {
      UNWIND estimates AS pair
      WITH pair[0] AS dataset, pair[1] AS estimate WHERE estimate IS NOT NULL
      WITH dataset, estimate WHERE dataset.id IS :: STRING NOT NULL AND dataset.kl_bias IS :: FLOAT NOT NULL AND
        all(v IN [dataset.mu, dataset.sigma2] WHERE CASE WHEN v IS :: LIST<FLOAT> NOT NULL THEN size(v) = dimensions END)
      RETURN estimate LIMIT toInteger($k)
    }) - furthest * abs(scale) * (dimensions + 10) * 2e-7 AS least
    RETURN [pair IN estimates WHERE NOT coalesce(pair[1] < least, false) | pair[0]] AS contenders
  }

  UNWIND contenders AS dataset
  WITH model, scale, dimensions, axes, mu, sigma2, dataset, dataset.mu AS dataset_mu, dataset.sigma2 AS dataset_sigma2
  WHERE dataset.id IS :: STRING NOT NULL AND dataset.kl_bias IS :: FLOAT NOT NULL AND
    all(v IN [dataset_mu, dataset_sigma2] WHERE CASE WHEN v IS :: LIST<FLOAT> NOT NULL THEN size(v) = dimensions END)
  WITH model, dataset, dataset.kl_bias - scale * reduce(kl = 0.0, i IN axes | kl + 0.5 * (
    log(dataset_sigma2[i] / sigma2[i]) + (sigma2[i] + (mu[i] - dataset_mu[i]) ^ 2) / dataset_sigma2[i] - 1
  )) AS score
  WHERE NOT isNaN(score)
  WITH model, dataset, score ORDER BY score DESC, COUNT { (dataset)<-[:USES]-() } DESC, dataset.id LIMIT toInteger($k)
  WITH model, collect([dataset, score]) AS ranking

  // A reader gets no snapshot, so look at the marker again now that every vector has been read.
  MATCH (marker:Citescout) WHERE marker.vectors = model AND marker.model_datasets = model
  UNWIND ranking AS row
  RETURN row[0].id AS id, row[0].name AS name, row[1] AS score
}
WITH * WHERE id IS NOT NULL OR unknown_ids <> []
RETURN id, name, score, unknown_ids
