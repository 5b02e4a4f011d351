// Add a dataset of your own. `facts` may hold aliases, description, url, doi, license, tasks, languages,
// modalities and size. Link it to a paper with "Add use", or it will never be recommended.
// :param {id: 'lab:squad-copy', name: 'SQuAD (our copy)', facts: {description: 'Questions on Wikipedia passages.', tasks: ['question answering']}}
CREATE (dataset:Dataset)
SET dataset = $facts, dataset.id = $id, dataset.name = $name
RETURN dataset.id AS id, dataset.name AS name
