"""Property values in a backup. No property is a map, so a map stands for a type that MessagePack lacks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from graphdb.errors import GraphError

Properties = dict[str, object]

# The types that cypher/internal/backup/nodes.cypher spells out and set_spelled_out.cypher reads.
SPELLED_OUT = {"DATE", "LOCAL TIME", "ZONED TIME", "LOCAL DATETIME", "ZONED DATETIME", "DURATION", "POINT"}
VECTOR = "FLOAT32"
# Shorter lists gain too little from being packed, and Neo4j takes no longer one as a vector.
VECTOR_LENGTHS = range(8, 2049)


def to_stored(pairs: Iterable[tuple[str, object]], *, vectors: bool = False) -> Properties:
    """With `vectors`, a list of floats that float32 holds exactly, such as `mu`, is packed as that."""
    properties = dict(pairs)
    for key, value in properties.items():
        if isinstance(value, dict) and value["type"] not in SPELLED_OUT:
            raise GraphError(
                f"The property `{key}` has the type {value['type']}, which a backup cannot hold. "
                "Convert it to a list or a string, and back up again."
            )
        if vectors and isinstance(value, list) and len(value) in VECTOR_LENGTHS and type(value[0]) is float:
            wide = np.array(value)
            with np.errstate(over="ignore"):
                narrow = wide.astype("<f4")
            if np.isfinite(narrow).all() and (narrow == wide).all():
                properties[key] = {"type": VECTOR, "bytes": narrow.tobytes()}
    return properties


@dataclass(frozen=True)
class Parameters:
    """One node's or relationship's properties, by the way that each is written."""

    plain: Properties
    vectors: dict[str, list[float]] = field(default_factory=dict)
    spelled_out: list[Properties] = field(default_factory=list)


def to_parameters(properties: Properties) -> Parameters:
    parameters = Parameters({})
    for key, value in properties.items():
        if not isinstance(value, dict):
            parameters.plain[key] = value
        elif value["type"] == VECTOR:
            parameters.vectors[key] = np.frombuffer(value["bytes"], "<f4").tolist()
        else:
            parameters.spelled_out.append({**value, "key": key})
    return parameters
