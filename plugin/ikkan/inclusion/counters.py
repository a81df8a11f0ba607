"""Counting in bit planes: each bit of an array is a counter, and one NumPy call advances them all."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Numbers

Bits = NDArray[np.uint8]
"""Eight to a byte, the lowest first."""
Planes = list[Bits]
"""Plane `p` holds bit `p` of each count."""
Fetch = Callable[[range, Bits], None]
"""Writes some rows of bits into an array."""

_Piles = list[list[Bits]]  # for each plane, slabs of rows that are still to be added to it

BYTES_AT_ONCE = 1 << 17
"""Enough to hide NumPy's cost per call, and few enough that several such slabs stay in the processor's cache."""
_CACHE_LINE = 64


def add(fetch: Fetch, rows: range, width: int, at_once: int, counted: Sequence[Bits] = ()) -> Planes:
    """Count the rows, of `width` bytes, that have each bit set. `counted` is the count of the rows before these.

    They are fetched in slabs of about `at_once` bytes, so no more than a few slabs are ever in memory.
    """
    height = 1 << (max(min(at_once // width, len(rows) // 2), 1).bit_length() - 1)
    piles = _pile_up(fetch, rows, _aligned(2 * (len(rows) // height).bit_length() + 2, height, width))
    while height > 1:
        _carry(piles, most=2)
        height //= 2
        piles = [[half for slab in pile for half in (slab[:height], slab[height:])] for pile in piles]
    for pile, plane in zip(piles, counted, strict=False):
        pile.append(plane[None])
    _carry(piles, most=1)
    return [pile[0][0] if pile else np.zeros(width, np.uint8) for pile in piles]


def _pile_up(fetch: Fetch, rows: range, spare: list[Bits]) -> _Piles:
    """Carry-save addition: three slabs on a pile become one there and one on the next."""
    piles: _Piles = [[] for _ in range(rows.stop.bit_length())]
    height = len(spare[0])
    for low in range(0, len(rows), height):
        some, slab = rows[low : low + height], spare.pop()
        fetch(some, slab[: len(some)])
        if len(some) < height:
            slab[len(some) :] = 0
        for pile in piles:
            if len(pile) < 2:
                pile.append(slab)
                break
            spare.append(pile.pop())
            _add_three(spare[-1], slab, pile[0])
    return piles


def _carry(piles: _Piles, most: int) -> None:
    """Leave `most` slabs on a pile, or fewer. The last pile's carries are all 0."""
    carries: list[Bits] = []
    for pile in piles:
        pile += carries
        carries = []
        while len(pile) > 2:
            carries.append(pile.pop())
            _add_three(pile.pop(), carries[-1], pile[0])
        if len(pile) > most:
            carries.append(pile[0] & pile[1])
            pile[0] ^= pile.pop()


def _add_three(a: Bits, b: Bits, c: Bits) -> None:
    """In place: the carries go to `b` and the sums to `c`."""
    a ^= b
    b ^= c
    c ^= a
    b |= a
    b ^= c


def _aligned(count: int, height: int, width: int) -> list[Bits]:
    """Empty slabs that begin at a cache line. NumPy's own don't, and are a quarter slower to add."""
    size = -(-height * width // _CACHE_LINE) * _CACHE_LINE
    memory = np.empty(count * size + _CACHE_LINE, np.uint8)
    first = -memory.ctypes.data % _CACHE_LINE
    slabs = memory[first : first + count * size].reshape(count, size)
    return list(slabs[:, : height * width].reshape(count, height, width))


def at_least(planes: Planes, need: int) -> Bits:
    """The bits whose counts are `need` (1 or more) or above."""
    lowest = (need & -need).bit_length() - 1
    enough = planes[lowest].copy()
    for place in range(lowest + 1, len(planes)):
        if need >> place & 1:
            enough &= planes[place]
        else:
            enough |= planes[place]
    return enough


def busy_bytes(bits: Bits) -> Numbers:
    """The positions of the bytes that have a bit set."""
    return np.flatnonzero(bits != 0)


def set_bits(bits: Bits) -> Numbers:
    """The positions of the set bits."""
    return np.unpackbits(bits, bitorder="little").view(np.bool_).nonzero()[0]


def excess(planes: Planes, bits: Numbers, need: int) -> NDArray[np.unsignedinteger]:
    """How far the counts at these positions lie above `need`. The low planes will do, if the answer fits in them."""
    mask = (1 << len(planes)) - 1
    counts = np.unpackbits(planes[-1], bitorder="little").astype(np.min_scalar_type(mask), copy=False)
    for plane in reversed(planes[:-1]):
        counts += counts
        counts |= np.unpackbits(plane, bitorder="little")
    counts = counts.take(bits, mode="wrap")
    counts -= need & mask
    counts &= mask
    return counts
