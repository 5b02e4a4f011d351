"""`python -m tests.support.torchrun ARGUMENTS` is torchrun, listening on loopback alone.

Left alone, its rendezvous listens on every interface. It shares a store that already serves its port.
"""

import socket
import sys

from torch import distributed
from torch.distributed import run


def loopback_store():
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    return distributed.TCPStore(
        "127.0.0.1", port, is_master=True, multi_tenant=True, master_listen_fd=listener.detach()
    )


if __name__ == "__main__":
    store = loopback_store()
    run.main(["--master-addr", "127.0.0.1", "--master-port", str(store.port), *sys.argv[1:]])
