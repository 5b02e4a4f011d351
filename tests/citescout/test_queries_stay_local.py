"""A user's bibliography is private: asking and training must reach nothing but their own Neo4j."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

from tests.support.fields import load_fields

# An audit hook sees every use of a Python socket, whichever library makes it, and stops it beforehand.
WATCHED = """
import json, sys

port, commands = int(sys.argv[1]), json.loads(sys.argv[2])
seen = set()

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        address = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments[:2]
        seen.add(":".join(map(str, address)))
        if tuple(address[:2]) != ("127.0.0.1", port):
            raise PermissionError(f"not our Neo4j: {address}")

sys.addaudithook(watch)
from dataclasses import replace
from cli.main import main
from trainer.hvgae.settings import PRESETS

PRESETS["default"] = replace(PRESETS["default"], steps=6)

for command in commands:
    main(command, standalone_mode=False)
print(json.dumps([sorted(seen), "citescout.sources.web" in sys.modules]))
"""


def test_train_recommend_and_read_connect_to_our_neo4j_alone(online, tmp_path):
    load_fields(online.graph)
    file = tmp_path / "refs.txt"
    file.write_text("speech-30\nspeech-31\n10.5555/unknown\nA title that the graph does not have\n")
    commands = [["train"], ["recommend", str(file)], ["read", "speech-30", "arxiv:2001.00001"]]
    port = urlsplit(online.graph.address.uri).port
    child = subprocess.run(
        [sys.executable, "-c", WATCHED, str(port), json.dumps(commands)], capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    assert json.loads(child.stdout.splitlines()[-1]) == [[f"127.0.0.1:{port}"], False]
