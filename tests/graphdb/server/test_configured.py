"""A server of this module's own: with a new store, a short transaction log, and TLS."""

import logging
import shutil
import subprocess
import time

import numpy as np
import pytest

import citescout
from graphdb.disk import folder_size
from graphdb.errors import ServerError
from graphdb.models.node_vectors import NodeVectors, copy_to_nodes
from graphdb.records import Link, Paper
from graphdb.server import LocalServer, configuration, lifecycle
from graphdb.snapshot import pull
from tests.support.contents import load
from tests.support.numbered_model import Numbered, Part, numbered

MEBIBYTE = 1 << 20
TLS = """
server.bolt.tls_level=OPTIONAL
dbms.ssl.policy.bolt.enabled=true
dbms.ssl.policy.bolt.base_directory=.
dbms.ssl.policy.bolt.client_auth=NONE
"""
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout private.key -out public.crt"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(further_home, tmp_path_factory):
    def with_tls(folder, *others):
        configuration.write_configuration(folder, *others)
        if shutil.which("openssl"):
            subprocess.run(CERTIFY.split(), cwd=folder.path, check=True, capture_output=True)
            with (folder.conf / "neo4j.conf").open("a") as file:
                file.write(TLS)

    settings = further_home(tmp_path_factory.mktemp("home"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(configuration, "LOG_BYTES", 8 * MEBIBYTE)
        patch.setattr(lifecycle, "write_configuration", with_tls)
        LocalServer(settings).start()
    yield settings
    LocalServer(settings).stop()


@pytest.fixture
def by_scheme(home, monkeypatch):
    def connect(scheme):
        address = LocalServer(home).address()
        monkeypatch.setenv("NEO4J_URI", address.uri.replace("bolt", scheme))
        monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        monkeypatch.setenv("NEO4J_DATABASE", "neo4j")
        return citescout.connect()

    return connect


def test_the_store_the_log_and_the_cache_stay_level_over_repeated_trainings(home, monkeypatch):
    monkeypatch.setenv("CITESCOUT_HOME", str(home.home))
    random, sizes = np.random.default_rng(0), []
    with citescout.connect() as scout:
        scout.cypher("UNWIND range(0, 499) AS n CREATE (:Paper {id: toString(n)})")
        for _ in range(7):
            model = random.random((32, 500, 256), dtype=np.float32)
            part = NodeVectors("papers", lambda ids: np.array(ids, int), model[0], model[1])
            copy_to_nodes(scout.graph, scout.publish("datasets", Part(model)), [part], "mean", 1)
            # Once a second, Neo4j frees deleted records and sees whether its log is due to be trimmed.
            time.sleep(1.1)
            sizes.append(folder_size(home.home))
    # Four rounds write four models into the store, four into the cache and eight into the log.
    level = max(sizes[:3]) + 3 * model.nbytes
    # On a busy machine, the checkpoint that trims the log can lag.
    deadline = time.monotonic() + 30
    while min(sizes[5:]) >= level and time.monotonic() < deadline:
        time.sleep(0.5)
        sizes.append(folder_size(home.home))
    assert min(sizes[5:]) < level


@pytest.mark.parametrize("scheme", ["neo4j", "neo4j+ssc"])
def test_routed_reads_go_to_readers_and_name_the_last_write_and_the_database(by_scheme, scheme, caplog):
    if scheme != "neo4j" and not shutil.which("openssl"):
        pytest.skip("needs openssl, to make a certificate")
    with by_scheme(scheme) as writer:
        load(writer.graph, "lab", Paper("a", scheme), Paper("b", "Cited"), Link("CITES", "a", "b"))
        writer.publish("citations", numbered(1))
        written = writer.graph.last_transaction()
    with by_scheme(scheme) as reader, caplog.at_level(logging.DEBUG, "neo4j.io"):
        assert pull(reader.graph, around=["b"]).titles == [scheme, "Cited"]
        assert reader.model("citations", Numbered).is_whole()
    begun = [record.args[-1] for record in caplog.records if "C: BEGIN" in record.msg]
    assert len(begun) > 5
    for options in begun:
        assert (options["mode"], options["db"], set(options["bookmarks"])) == ("r", "neo4j", written)


def test_a_certificate_that_nobody_vouches_for_is_refused_by_default(by_scheme):
    with by_scheme("neo4j+s") as scout, pytest.raises(ServerError):
        scout.cypher("RETURN 1")
