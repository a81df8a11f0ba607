"""A small site with one constraint, and long-running commands on it."""

import json
import os
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

from support import BIN

PATIENCE = 40
CONSTRAINT = "every: {page: 'guide*.md', select: code}\nin: {page: reference.md, select: code}"


def options_site(project, guide="Use `--port`.\n", **more):
    pages = {"index.md": "# Home\n", "guide.md": guide, "reference.md": "# Reference\n\n- `--port`\n- `--host`\n"}
    return project.pages(pages, **more).constrain(CONSTRAINT)


def items(findings):
    """What each finding of the JSON is about."""
    return [finding["message"].removeprefix("says ").split()[0].rstrip(",") for finding in findings]


def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.01)
    return value


class Running:
    def __init__(self, process):
        self.process, self.out, self.err, self._read = process, [], [], 0
        self.readers = [
            threading.Thread(target=lambda stream=stream, lines=lines: [lines.append(line) for line in stream])
            for stream, lines in ((process.stdout, self.out), (process.stderr, self.err))
        ]
        for reader in self.readers:
            reader.start()

    def said(self):
        return "".join(self.out[-20:] + self.err[-40:])

    def next(self):
        """The watcher's next line of JSON."""
        until(lambda: len(self.out) > self._read, self.said)
        self._read += 1
        return json.loads(self.out[self._read - 1])

    def reaches(self, accept):
        """For a change of several steps, which may give several checks."""
        until(lambda: self.out and accept(json.loads(self.out[-1])["findings"]), self.said)
        self._read = len(self.out)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextmanager
def running(program, *arguments, cwd, env=None):
    command = [BIN / program, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=cwd, env=os.environ | (env or {}), **pipes) as process:
        started = Running(process)
        try:
            yield started
        finally:
            process.kill()
            for reader in started.readers:
                reader.join()


def watching(project, *arguments, env=None):
    return running("ikkan", "watch", "--format", "json", *arguments, cwd=project.root, env=env)


@contextmanager
def serving(project, *arguments):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    env = {"TMPDIR": str(project.root.parent)}
    with running("mkdocs", "serve", "--livereload", "-a", address, *arguments, cwd=project.root, env=env) as server:
        until(lambda: "Serving on" in server.said(), server.said)
        yield server, f"http://{address}/"
