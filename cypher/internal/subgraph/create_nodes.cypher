UNWIND $nodes AS node
CREATE (n:$(node.label) {id: node.id})
