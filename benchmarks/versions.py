"""Runs the released code beside today's, with the same interpreter and libraries.

measure(*RELEASE.citescout("train"))
in_turn({version.name: version.python("-c", SCRIPT) for version in (RELEASE, TODAY)}, runs=9)
"""

import compileall
import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.harness import CITESCOUT, Command, Cost, measure
from citescout import Scout

REPOSITORY = Path(__file__).parents[1]
PACKAGES = ("cli", "citescout", "trainer", "graphdb", "cypher")


@dataclass(frozen=True)
class Version:
    """The code of a commit, or else of the working tree."""

    name: str
    commit: str | None = None

    @cached_property
    def root(self) -> Path:
        root = REPOSITORY / "build" / self.commit if self.commit else REPOSITORY
        if not root.exists():
            archive = subprocess.check_output(["git", "-C", REPOSITORY, "archive", self.commit, *PACKAGES])
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(unfinished := root.with_suffix(".part"), filter="data")
            unfinished.rename(root)
        # As an installer does, so that no command is timed compiling its modules.
        for package in PACKAGES:
            compileall.compile_dir(root / package, quiet=1)
        return root

    def citescout(self, *words: str | Path) -> Command:
        return self.python(CITESCOUT, *words)

    def imports(self, scout: Scout, corpus: Path) -> Cost:
        """Today's code marks an empty graph with a format that the release refuses."""
        if not scout.status().papers:
            scout.graph.run_text("MATCH (marker:Citescout) DELETE marker")
        return measure(*self.citescout("import", corpus))

    def python(self, *words: str | Path) -> Command:
        """-P keeps the working directory, which holds today's code, off the path."""
        path = os.pathsep.join(filter(None, [str(self.root), os.environ.get("PYTHONPATH")]))
        return ["env", f"PYTHONPATH={path}", sys.executable, "-P", *words]


RELEASE, TODAY = Version("the release", "59193a2"), Version("today's code")
