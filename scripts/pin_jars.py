"""Rewrite graphdb/server/jars.txt for the versions below: `python scripts/pin_jars.py`.

Change the image in docker-compose.yml with them.
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jgo

from graphdb.server.jars import PINS, THREADS, digest, download

SERVER = "org.neo4j:neo4j:5.26.30"
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"


def main() -> None:
    coordinates = {BROWSER} | {
        ":".join(filter(None, (jar.groupId, jar.artifactId, jar.version, jar.classifier)))
        for jar in jgo.resolve(SERVER)
        if jar.packaging == "jar"
    }
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(THREADS) as pool:

        def pin(coordinate: str) -> str:
            path = download(coordinate, Path(folder))
            return f"{digest(path)} {path.stat().st_size} {coordinate}\n"

        PINS.write_text("".join(pool.map(pin, sorted(coordinates))), encoding="utf-8")


if __name__ == "__main__":
    main()
