"""Bytes to text. UTF-8 is read as it is, and all else as a browser reads it."""

from ikkan.errors import UnreadableError
from ikkan.text.lazy import lazy_pattern

_XML_ENCODING = lazy_pattern(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_ISO_2022_JP = b"\x1b$"
_BINARY = lazy_pattern("[\0-\x08]")
_BROKEN = "\ufffd"
_REMEDY = "save the file as UTF-8, or declare the encoding that it has"
_EXPORT = "export a workbook as CSV and a document as HTML, or unpack an archive"
_NO_TEXT = {
    b"PK\3\4": ("it is a workbook, an office document or a ZIP archive, which ikkan doesn't read", _EXPORT),
    b"\xd0\xcf\x11\xe0\xa1\xb1": ("it is a workbook or an office document, which ikkan doesn't read", _EXPORT),
    b"\x1f\x8b": ("it is packed with gzip", "unpack it"),
    b"%PDF-": ("it is a PDF, which ikkan doesn't read", "name the text that it was made from"),
    b"version https://git-lfs.": ("it is only a pointer to a file in Git LFS", "run `git lfs pull`"),
}
"""By how they start. No encoding would help these."""


def decode(data: bytes, file: str, *, markup: bool = False, charset: str | None = None, strays: float = 0) -> str:
    """The text, with every line ending in `\\n`.

    `charset` is what a server said, and `markup` may have an XML declaration. `strays` is the share of the characters
    that may be broken.
    """
    text = as_written(data, file, markup=markup, charset=charset, strays=strays)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def as_written(
    data: bytes, file: str, *, markup: bool = False, charset: str | None = None, strays: float = 0
) -> tuple[str, str]:
    """The text with its own line endings, and the name of its encoding."""
    if data.startswith(tuple(_NO_TEXT)):
        raise UnreadableError(file, *next(why for start, why in _NO_TEXT.items() if data.startswith(start)))
    text, encoding = data.decode("utf-8-sig", "replace"), "UTF-8"
    broken = _BROKEN in text and text.count(_BROKEN) - data.count(_BROKEN.encode())
    # Other encodings are almost never valid UTF-8 by chance, while stale or quoted declarations are common.
    is_other = broken and len(text) - len(text.encode("ascii", "ignore")) <= 3 * broken
    if is_other or (_ISO_2022_JP in data and data.isascii()):
        declared = _XML_ENCODING.match(data) if markup else None
        text, encoding = _as_a_browser(data, file, charset or (declared[1].decode() if declared else None))
        broken = text.count(_BROKEN)
    if broken + ("\0" in text and len(_BINARY.findall(text))) > strays * len(text):
        if "\0" in text:
            reason = "it holds a NUL character, so it is binary, damaged, or UTF-16 with no byte-order mark"
            raise UnreadableError(file, reason, _REMEDY, _line(text, "\0"))
        raise UnreadableError(file, f"it is not valid {encoding}", _REMEDY, _line(text, _BROKEN))
    return text.replace("\0", _BROKEN) if strays else text, encoding


def _as_a_browser(data: bytes, file: str, charset: str | None) -> tuple[str, str]:
    from turbohtml.detect import Detection, detect

    # Among the Latin encodings, which a few accents can't tell apart, a Western domain makes it choose Windows-1252.
    found = detect(data, Detection(tld="uk"))
    encoding = charset if charset and not found.bom else found.encoding
    try:
        return data.decode(f"whatwg-{encoding}").removeprefix("\ufeff"), str(encoding)
    except LookupError:
        raise UnreadableError(file, f"it declares the unknown encoding {encoding}", _REMEDY) from None


def _line(text: str, character: str) -> int:
    return text.count("\n", 0, text.index(character)) + 1
