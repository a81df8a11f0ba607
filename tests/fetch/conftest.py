import pytest

from fetch.serving import Server, Watcher


@pytest.fixture
def serve():
    servers = []

    def start(address="127.0.0.1", tls=None):
        servers.append(Server(address, tls))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def watcher(tmp_path, server):
    return Watcher(tmp_path / "project", server)
