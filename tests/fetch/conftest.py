import pytest

from fetch.serving import Server, Watcher


@pytest.fixture(autouse=True)
def no_authorities(monkeypatch, tmp_path):
    """Loading the usual ones would take longer than the rest of a fetch."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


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
