"""The small graph that ships with the package. `starter/SOURCE.md` says how it was made and checked."""

from pathlib import Path

from graphdb.records import Source
from graphdb.sources import STARTER

FOLDER = Path(__file__).with_name("starter")
SOURCE = Source(STARTER, "Citescout's starter graph: model-compiled, for trying the tool (MIT)")
