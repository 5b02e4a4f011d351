RETURN COUNT { (:Paper) } AS papers, COUNT { (:Dataset) } AS datasets
