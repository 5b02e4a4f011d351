"""The user's own papers as a source: a folder of documents, a bibliography or a Zotero library.

`holdings` lists what each holds, `readings` reads the files, and `descriptions` says what each holding is and
cites. `works` decides which `spellings` are of one work. The `store` keeps all that between imports, so that
`facts` only has to bring it up to date. Nothing here touches the network.
"""
