"""Counting in bit planes: one operation on a 64-bit word advances 64 counters."""

import numpy as np
from numpy.typing import NDArray

from ikkan.inclusion.elements import Numbers

Bits = NDArray[np.uint64]

# Each bit of a byte, moved to a byte of its own.
_SPREAD = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view("<u8")


def add(rows: Bits) -> list[Bits]:
    """Count the rows that have each bit set. Plane `p` of the result holds bit `p` of the counts. Overwrites `rows`."""
    planes = []
    while len(rows):
        carries = np.empty((len(rows) // 2, *rows.shape[1:]), np.uint64)
        done = 0
        while third := len(rows) // 3:
            a, b, c = rows[:third], rows[third : 2 * third], rows[2 * third : 3 * third]
            carry = carries[done : done + third]
            np.bitwise_and(a, b, out=carry)
            a ^= b
            np.bitwise_and(a, c, out=b)
            carry |= b
            c ^= a
            rows = rows[2 * third :]
            done += third
        if len(rows) == 2:
            np.bitwise_and(rows[0], rows[1], out=carries[done])
            rows[0] ^= rows[1]
        planes.append(rows[0])
        rows = carries
    return planes


def thresholds(need: Numbers, planes: int) -> Bits:
    """For `at_least`: the planes of the numbers that make a count overflow just when it reaches `need` (1 or more)."""
    return (-(-need >> np.arange(planes)[:, None] & 1)).view(np.uint64)


def at_least(planes: list[Bits], threshold: Bits) -> Bits:
    """The bits whose counts reach their threshold."""
    carry = planes[0] & threshold[0]
    for plane, addend in zip(planes[1:], threshold[1:], strict=True):
        either = plane | carry
        either &= addend
        carry &= plane
        carry |= either
    return carry


def set_bits(bits: NDArray[np.uint64] | NDArray[np.uint8]) -> Numbers:
    """The positions of the set bits."""
    return np.flatnonzero(np.unpackbits(_bytes(bits), bitorder="little").view(np.bool_))


def read(planes: list[Bits], which: Bits) -> tuple[Numbers, Numbers]:
    """The positions of the bits set in `which`, and their counts."""
    busy = np.flatnonzero(_bytes(which) != 0)
    bits = set_bits(_bytes(which).take(busy))
    counts = np.zeros(len(bits), np.int64)
    for low in range(0, len(planes), 8):
        lanes = np.zeros(len(busy), "<u8")
        for plane in reversed(planes[low : low + 8]):
            lanes += lanes
            lanes |= _SPREAD.take(_bytes(plane).take(busy))
        counts |= lanes.view(np.uint8).take(bits).astype(np.int64) << low
    return busy.take(bits >> 3) << 3 | bits & 7, counts


def _bytes(bits: NDArray[np.uint64] | NDArray[np.uint8]) -> NDArray[np.uint8]:
    return bits.astype(bits.dtype.newbyteorder("<"), copy=False).reshape(-1).view(np.uint8)
