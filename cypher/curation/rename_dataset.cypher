// Correct a dataset's name. No import changes it again. Leave `id` alone: a new id counts as a delete and a create.
// :param {id: 'squad', name: 'SQuAD'}
MATCH (dataset:Dataset {id: $id})
SET dataset.name = $name
RETURN dataset.id AS id, dataset.name AS name
