"""Every tuned number of discovery, with what it decides. No constraint's verdict depends on any of them."""


class Duplicates:
    """`ikkan duplicates`, on records."""

    LONG_LIST = 8
    """Parallel pages that share this many records are expected to list the same."""
