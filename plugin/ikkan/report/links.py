"""Two sites' paired pages, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from ikkan.discovery.links.pairing import Pair
from ikkan.report.terminal import counted, safe


def pairs_text(pairs: Sequence[Pair], unpaired: Sequence[str], other_unpaired: Sequence[str]) -> str:
    lines = [
        safe(f'{float(pair.similarity):.2f}  {pair.page} "{pair.label}"  =  {pair.other} "{pair.other_label}"')
        for pair in pairs
    ]
    left = f"{counted(len(unpaired), 'page')} here and {len(other_unpaired)} there"
    return "\n".join([*lines, f"Paired {counted(len(pairs), 'page')}, which leaves {left}."])


def pairs_json(pairs: Sequence[Pair], unpaired: Sequence[str], other_unpaired: Sequence[str]) -> dict[str, Any]:
    return {
        "pairs": [pair._asdict() | {"similarity": round(float(pair.similarity), 4)} for pair in pairs],
        "unpaired": list(unpaired),
        "other_unpaired": list(other_unpaired),
    }
