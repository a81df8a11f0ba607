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
    carry: Bits = planes[0] & threshold[0]
    for plane, addend in zip(planes[1:], threshold[1:], strict=True):
        either = plane | carry
        either &= addend
        carry &= plane
        carry |= either
    return carry


def set_bits(bits: NDArray[np.uint64] | NDArray[np.uint8]) -> Numbers:
    """The positions of the set bits."""
    return np.flatnonzero(np.unpackbits(_bytes(bits), bitorder="little").view(np.bool_))


def read(planes: list[Bits], which: Bits) -> tuple[Numbers, Numbers, Numbers]:
    """For each bit set in `which`: its word, its place in the word, and its count."""
    busy = np.flatnonzero(_bytes(which) != 0)
    bits = set_bits(_bytes(which).take(busy))
    counts = _read_eight(planes[:8], busy, bits)
    for low in range(8, len(planes), 8):
        counts |= _read_eight(planes[low : low + 8], busy, bits) << low
    byte = busy.take(bits >> 3)
    bits &= 7
    bits |= (byte & 7) << 3
    return byte >> 3, bits, counts


def _read_eight(planes: list[Bits], busy: Numbers, bits: Numbers) -> Numbers:
    """Turn the busy bytes of up to eight planes on their side, so that each count is a byte."""
    lanes = _SPREAD.take(_bytes(planes[-1]).take(busy))
    for plane in reversed(planes[:-1]):
        lanes += lanes
        lanes |= _SPREAD.take(_bytes(plane).take(busy))
    return lanes.view(np.uint8).take(bits).astype(np.int64)


def _bytes(bits: NDArray[np.uint64] | NDArray[np.uint8]) -> NDArray[np.uint8]:
    return (bits if np.little_endian else bits.byteswap()).view(np.uint8)
