// Add a paper of your own. Choose an id with a prefix that no source uses; year and the rest may be null.
// :param {id: 'lab:transformer-notes', title: 'Notes on Attention Is All You Need', year: 2025, authors: ['Our lab'], abstract: null, doi: null, arxiv_id: null}
CREATE (paper:Paper {id: $id, title: $title, year: toInteger($year), authors: $authors, abstract: $abstract,
                     doi: toLower($doi), arxiv_id: $arxiv_id})
RETURN paper.id AS id, paper.title AS title
