// Writing a property takes the lock that a trainer or an import holds while it works.
MATCH (node:Citescout|CitescoutImportLock) SET node.lock = true REMOVE node.lock
