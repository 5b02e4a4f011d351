"""Writes that happen only while the marker still says what the writer expects."""

from graphdb.connection import Graph, Transaction


def write_if_held(graph: Graph, key: str, value: str, query: str, /, **parameters: object) -> bool:
    """Run `query` under the marker's lock if its property `key` is `value`, and say whether it was."""

    def work(tx: Transaction) -> bool:
        held = bool(tx.run("internal/models/hold", key=key, value=value))
        if held:
            tx.run(f"internal/models/{query}", **parameters)
        return held

    return graph.transaction(work)
