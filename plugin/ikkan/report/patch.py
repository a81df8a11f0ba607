"""A change to a file as a patch that `git apply` takes, byte for byte."""

import os
import re
from difflib import diff_bytes, unified_diff

_ODD = re.compile(rb'["\\\x00-\x1f\x7f]')


def patch(name: str, before: bytes, after: bytes) -> bytes:
    """`name` is from the top of the repository."""
    old, new = (_quoted(os.fsencode(f"{side}/{name}")) for side in "ab")
    lines = list(diff_bytes(unified_diff, _lines(before), _lines(after)))[2:]
    end = b"\t\n" if b" " in old else b"\n"
    header = b"diff --git %b %b\n--- %b%b+++ %b%b" % (old, new, old, end, new, end)
    return header + b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )


def _lines(data: bytes) -> list[bytes]:
    """To git only a line feed ends a line."""
    return re.findall(rb"[^\n]*\n|[^\n]+", data)


def _quoted(name: bytes) -> bytes:
    return b'"%b"' % _ODD.sub(lambda odd: b"\\%03o" % odd[0][0], name) if _ODD.search(name) else name
