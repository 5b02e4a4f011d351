MATCH (lock:CitescoutImportLock) SET lock.held = true
