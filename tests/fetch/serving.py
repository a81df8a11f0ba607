"""A real HTTP server on loopback, and a project that watches it."""

import json
import socket
import threading
import time
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from ikkan.store.archive import read_archive
from support import Project, cli

HTML = "text/html; charset=utf-8"


class Request(NamedTuple):
    path: str
    headers: Message
    time: float


def reply(body="", status=200, content_type=HTML, **headers):
    """A route. `retry_after=1` is the header Retry-After."""

    def send(handler):
        data = body if isinstance(body, bytes) else body.encode()
        handler.start(status, content_type=content_type, **({"content_length": len(data)} | headers))
        handler.wfile.write(data)

    return send


def redirect(target, status=302):
    return reply(status=status, location=target)


def in_turn(*routes):
    """Each once, and the last from then on."""
    waiting = list(routes)
    return lambda handler: (waiting.pop(0) if len(waiting) > 1 else waiting[0])(handler)


def links(*targets, text="Links"):
    return f"<p>{text}</p>" + "".join(f'<a href="{target}">link</a>' for target in targets)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers, time.monotonic()))
        route = self.server.routes.get(self.path) or self.server.otherwise
        (route if callable(route) else reply(route))(self)

    def start(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.close_connection = headers.get("content_length") is None or headers.get("connection") == "close"
        self.end_headers()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`routes` maps a path to a page's HTML, or to a function of the request's handler."""

    def __init__(self, address, tls=None):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://{address}:{self.server_address[1]}"
        self.routes, self.requests, self.otherwise = {}, [], reply("Not here", 404)
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # without looking its name up
        self.server_address = self.socket.getsockname()

    def handle_error(self, *_):
        pass  # clients that hang up are the point of many tests

    def stop(self):
        if not self.stopped.is_set():
            self.stopped.set()
            self.shutdown()
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
            self.server_close()

    def asked(self):
        """The paths asked for since the last call, without robots.txt and sitemaps."""
        requests, self.requests = self.requests, []
        return [each.path for each in requests if each.path != "/robots.txt" and "sitemap" not in each.path]


class Watcher(Project):
    def __init__(self, root, server):
        super().__init__(root)
        self.server = server
        self.write({"index.html": "<h1>Ours</h1><ul><li>one</li></ul>"})

    def name(self, *paths, remotes=(), **limits):
        """Our list must be in the pages at these paths."""
        urls = [path if "://" in path else self.server.url + path for path in paths]
        rule = {"every": {"page": "index.html"}, "in": {"url": urls}, "select": "li"}
        settings = {"fetch": {"delay": 0} | limits, "remotes": remotes} | (
            {"constraints": {"rule": rule}} if urls else {}
        )
        return self.write({"ikkan.yml": json.dumps(settings, ensure_ascii=False)})

    def fetch(self, *arguments):
        """Each path's status, with the reason if there is one."""
        result = cli("fetch", self.root, "--format", "json", *arguments)
        assert result.exit_code in (0, 1), result.stderr
        pages = json.loads(result.stdout)["pages"]
        assert result.exit_code == any(page["status"] == "failed" for page in pages)
        return {
            page["url"].removeprefix(self.server.url): ": ".join(filter(None, (page["status"], page["reason"])))
            for page in pages
        }

    def stored(self, path):
        """Each version's body, or None where the page was gone."""
        with read_archive(self.root) as archive:
            versions = [each for each in archive.versions() if each.url == self.server.url + path]
            return [each.checksum and archive.body(each.checksum) for each in versions]
