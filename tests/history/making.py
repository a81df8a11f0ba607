"""Real repositories and bare timelines for the tests."""

import random
import subprocess
from datetime import UTC, datetime

from ikkan.history.markdown import read_markdown
from ikkan.history.timeline import DAY, Life, Timeline, Version
from ikkan.store import archive

START = int(datetime(2020, 1, 1, 12, tzinfo=UTC).timestamp())


def at(day):
    return START + int(day * DAY)


def prose(seed, words=60):
    chosen = random.Random(seed)
    return " ".join("".join(chosen.choices("abcdefghij", k=6)) for _ in range(words))


def git(folder, *arguments, data=None):
    identity = ["-c", "user.name=Docs", "-c", "user.email=docs@example.org", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", "-C", folder, *identity, *arguments], input=data, capture_output=True, check=True)
    return done.stdout.decode().strip()


def imported(folder, stream):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-b", "main")
    git(folder, "fast-import", "--quiet", data=stream)
    git(folder, "reset", "--hard")
    return folder


def repository(folder, commits):
    """`commits` are pairs of a day and the files written then; None deletes one."""
    stream = b""
    for day, files in commits:
        stream += f"commit refs/heads/main\ncommitter Docs <docs@example.org> {at(day)} +0000\ndata 0\n".encode()
        for path, text in files.items():
            if text is None:
                stream += f"D {path}\n".encode()
            else:
                data = text if isinstance(text, bytes) else text.encode()
                stream += f"M 100644 inline {path}\ndata {len(data)}\n".encode() + data + b"\n"
    return imported(folder, stream)


def timeline(*steps, days=31):
    """Each step maps the names of the pages that it writes to their Markdown, which is also their checksum."""
    versions = {}
    for step, files in enumerate(steps):
        for name, text in files.items():
            versions.setdefault(name, []).append(Version(step, at(step * days), name, text))
    times = [at(step * days) for step in range(len(steps))]
    return Timeline(
        "git", "docs", times, list(map(Life, versions.values())), lambda version: read_markdown(version.checksum)
    )


def archived(root, visits):
    """Each visit is a day, a URL and the HTML found there, or None if it was gone."""
    with archive.write_archive(root) as writer:
        for day, url, html in visits:
            checksum = html and writer.add_body(html.encode())
            writer.add_visit(archive.Version(url, at(day), checksum, "text/html" if html else ""))
