"""Bytes to text, as people save them. Where the encoding is a guess between equals, it is refused."""

import codecs
import re

from ikkan.errors import UnreadableError

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(
    rb"""(?is)<!--.*?-->|<(?:meta\s[^>]{0,200}?charset|\?xml\s[^>]{0,80}?encoding)\s*=\s*["']?\s*([\w.:-]+)"""
)
# What browsers read these labels as: real files use the vendors' additions, such as ①.
_SUPERSETS = {
    "shift_jis": ("cp932", "shift_jis_2004"),
    "euc_jp": ("euc_jp", "euc_jis_2004"),
    "iso2022_jp": ("iso2022_jp_ext", "iso2022_jp_2004"),
    "iso8859-1": ("cp1252", "latin-1"),
    "ascii": ("cp1252",),
    "gb2312": ("gb18030",),
    "gbk": ("gb18030",),
    "euc_kr": ("cp949",),
    "big5": ("cp950", "big5hkscs"),
}
_LABELS = {"windows-31j": "shift_jis", "x-sjis": "shift_jis", "x-euc-jp": "euc_jp", "x-gbk": "gbk"}
_SAVE_AS_UTF8 = "save the file as UTF-8"


def decode(data: bytes, file: str, *, markup: bool = False, charset: str | None = None) -> str:
    """The text, with every line ending in `\\n`. In `markup`, a declared encoding is heeded; `charset` outranks it."""
    text = _decode(data, file, markup, charset)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableError(file, "it holds a NUL character, so it is binary or damaged", _SAVE_AS_UTF8, line)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode(data: bytes, file: str, markup: bool, charset: str | None) -> str:
    if certain := next((name for bom, name in _BOMS if data.startswith(bom)), None) or _bare_utf16(data):
        return _strictly(data, file, certain)
    if data.isascii():
        return _strictly(data, file, "iso2022_jp" if b"\x1b$" in data else "utf-8")
    # Other encodings are almost never valid UTF-8 by chance, while stale declarations are common.
    text = _attempt(data, "utf-8")
    if text is not None and len(data) - len(text) > 3:
        return text
    label = charset or (_declared(data) if markup else None)
    if text is not None and (label is None or _codec(label) not in ("euc_jp", "shift_jis")):
        return text
    if label is None:
        return _guess(data, file)
    if (codec := _codec(label)) is None:
        raise UnreadableError(file, f"it declares the unknown encoding {label}", _SAVE_AS_UTF8)
    return _strictly(data, file, codec)


def _bare_utf16(data: bytes) -> str | None:
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) < 2 or min(even, odd) * 8 > max(even, odd) or max(even, odd) * 8 < len(data[:200]):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _declared(data: bytes) -> str | None:
    return next((found[1].decode() for found in _DECLARATION.finditer(data, 0, 16_384) if found[1]), None)


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(_LABELS.get(label.lower(), label)).name
        # A declaration that could be read as ASCII can't be in UTF-16, nor in a codec that is no text encoding.
        return name if b"<a>".decode(name) == "<a>" else "utf-8"
    except LookupError:
        return None
    except ValueError:
        return "utf-8"


def _attempt(data: bytes, codec: str) -> str | None:
    for name in _SUPERSETS.get(codec, (codec,)):
        try:
            return data.decode(name)
        except UnicodeError:
            continue
    return None


def _strictly(data: bytes, file: str, codec: str) -> str:
    if (text := _attempt(data, codec)) is not None:
        return text
    line = 1
    try:
        data.decode(_SUPERSETS.get(codec, (codec,))[0])
    except UnicodeError as error:
        line += data.count(b"\n", 0, getattr(error, "start", 0))
    remedy = f"{_SAVE_AS_UTF8}, or declare the encoding that it has"
    raise UnreadableError(file, f"it is not valid {codec.removesuffix('-sig').upper()}", remedy, line)


def _guess(data: bytes, file: str) -> str:
    """Tell Shift_JIS, EUC-JP and Windows-1252 apart by whether the result looks like their languages."""
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) - broken > 2 * broken:
        return _strictly(data, file, "utf-8")
    plausible = [
        text
        for codec, looks_right in (("cp932", _looks_shift_jis), ("euc_jp", _has_kana), ("cp1252", _looks_western))
        if (text := _attempt(data, codec)) is not None and looks_right(text)
    ]
    if with_kana := [text for text in plausible if _has_kana(text)]:
        plausible = with_kana
    if len(plausible) != 1:
        remedy = f"{_SAVE_AS_UTF8}; a page may instead declare its encoding in <meta charset>"
        raise UnreadableError(file, "it is not UTF-8, and its encoding can't be told for certain", remedy)
    return plausible[0]


def _has_kana(text: str) -> bool:
    kana = len(re.findall("[\u3041-\u3093\u30a1-\u30f6]", text))
    return kana >= 2 and kana * 10 >= len(re.findall("[^\x00-\x7f]", text))


def _looks_shift_jis(text: str) -> bool:
    """A list of names may have no kana. Western text read as Shift_JIS has lone kanji, and EUC half-width kana."""
    kanji_words = re.findall("[\u4e00-\u9fff]{2,}", text)
    return _has_kana(text) or (len(kanji_words) >= 2 and not re.search("[\uff61-\uff9f\ue000-\uf8ff]", text))


def _looks_western(text: str) -> bool:
    return not re.search(
        "[À-ÿ]{4}|[ƒ‚†‡ˆ‰‹ŠŒŽ˜š›žŸ¤¦¨¬¯¸¼½¾][^\x00-\x7f]", text.replace("\xa0", " ")
    ) and not re.search(r"[^\x00-\x7f\xa0—–…“”‘’«»•]{5}", text)
