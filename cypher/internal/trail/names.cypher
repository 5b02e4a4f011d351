// The first use of a name is a commit of Neo4j's own, which would pass for an edit. So each is made beforehand.
CALL () {
  UNWIND ['Paper', 'Dataset', 'CitescoutLedger', 'CitescoutLedgerEntry', 'CitescoutSource', 'CitescoutOrigin',
          'CitescoutChunk', 'CitescoutEdit', 'CitescoutCopy'] AS name
  CALL db.createLabel(name)
}
CALL () {
  UNWIND ['CITES', 'USES', 'INTRODUCES', 'MENTIONS', 'KEEPS'] AS name
  CALL db.createRelationshipType(name)
}
UNWIND split('id title abstract year authors doi arxiv_id other_ids retracted other_titles merged_ids name aliases '
  + 'description url license tasks languages modalities size imported chance imported_chance quote section '
  + 'citescout_lock ledger revision writer journal sources found unfinished settled key data credit releases pending '
  + 'commits touches touched indexing generation source kind path fingerprint topic around limit mining '
  + 'model model_datasets model_citations mu sigma2 kl_bias kl_form vector_hash vectors vectors_pooling vectors_scale '
  + 'vectors_size vectors_formed kl_offset', ' ') AS name
CALL db.createProperty(name)
