"""The inclusion join beside its peers, on the same sets and one core, and how many pairs the filters remove.

    python benchmarks/join.py SITE ...      (needs the [bench] extra; a Japanese site needs [ja] too)

Every contestant starts from the same token arrays, so a peer is charged for turning them into sets, at the cost of
ikkan's own code for that. scipy's sets lack the tokens that only one page has, as ikkan's do.
A peer answers queries in random order until it is done or its time is up; the rest is
scaled from that sample. Whatever it answered is compared with ikkan's pairs, and an exact peer that differs ends
the benchmark.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import join_peers as peers
import numpy as np

from ikkan.discovery.repeats.blocks import blocks
from ikkan.document.page import Page
from ikkan.inclusion.elements import Elements, Numbers, Pairs
from ikkan.inclusion.features import Vocabulary, page_starts
from ikkan.inclusion.join import join
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.text.fold import fold
from ikkan.text.words import Tokeniser, Tokens, letters_of

JOINS: dict[Tokens, Fraction] = {"words": Fraction(7, 10), "word-3-grams": Fraction(1, 2)}
PEERS = {
    "scipy": peers.scipy_product,
    "signatures": peers.signature_scan,
    "i-filter": peers.i_filter_scan,
    "SetSimilaritySearch": peers.set_similarity_search,
    "datasketch": peers.lsh_ensemble,
}
FILTERS = {
    "251 bits": partial(peers.counting_filter, size=251),
    "509 bits": partial(peers.counting_filter, size=509),
    "251, paper's bound": partial(peers.signature_filter, size=251),
    "509, paper's bound": partial(peers.signature_filter, size=509),
    "i-filter": peers.i_filter,
}
MIN_WORDS = 8
TURN = 3  # seconds
QUERIES_AT_ONCE: dict[Tokens, int] = {"words": 32, "word-3-grams": 256}  # where scipy is quickest


def read_site(path: Path, tokens: Tokens) -> tuple[Elements, dict[int, str]]:
    """The site's blocks, and the text of each token."""
    found, texts, tokeniser = [], {}, Tokeniser("morphemes")
    for page in load_site(open_project(path)).pages.values():
        found.append(blocks(page, tokeniser, MIN_WORDS, tokens).elements)
        texts.update(zip(found[-1].tokens.tolist(), spelled(page, tokeniser, tokens), strict=True))
        page.release()
    return Elements.of_pages(found), texts


def spelled(page: Page, tokeniser: Tokeniser, tokens: Tokens) -> list[str]:
    nodes = [fold(text) for text in page.root.itertext()]
    if tokens.startswith("char"):
        units, separator = list("".join(map(letters_of, nodes))), ""
    else:
        units, separator = [word for text in nodes for word in tokeniser.words(text)], " "
    n = 1 if tokens == "words" else int(tokens.split("-")[1])
    return [separator.join(units[start : start + n]) for start in range(len(units))]


def time_numbering(elements: Elements, *, pruned: bool) -> float:
    start = time.process_time()
    vocabulary = Vocabulary.across(elements.tokens, page_starts(elements), keep_all=not pruned)
    vocabulary.sets(
        elements.start, vocabulary.lengths(elements.start, elements.stop), elements.page, np.arange(len(elements))
    )
    return time.process_time() - start


def time_join(elements: Elements, ratio: Fraction) -> float:
    start = time.process_time()
    for _ in join(elements, ratio=ratio):
        pass
    return time.process_time() - start


def time_peer(
    build: Callable[[peers.Sets], peers.Search], sets: peers.Sets, step: int, limit: float, pause: Callable[[], None]
) -> tuple[float, Numbers, Numbers]:
    """Its CPU seconds for all the queries, the queries that it answered, and their pairs across pages.

    Its clock stops for a `pause` every TURN seconds.
    """
    start = time.process_time()
    search = build(sets)
    building, searching = time.process_time() - start, 0.0
    asked, found, pauses = [], [], 0
    for low in np.random.default_rng(0).permutation(np.arange(0, len(sets), step)):
        asked.append(np.arange(low, min(low + step, len(sets))))
        start = time.process_time()
        inner, outer = search(asked[-1])
        searching += time.process_time() - start
        found.append((inner << 32 | outer)[sets.page[inner] != sets.page[outer]])
        if searching > limit:
            break
        if searching > (pauses + 1) * TURN:
            pauses += 1
            pause()
    queries = np.concatenate(asked)
    return building + searching * len(sets) / len(queries), queries, np.sort(np.concatenate(found))


def compare(site: Path, tokens: Tokens, names: list[str], limit: float) -> None:
    (elements, texts), ratio = read_site(site, tokens), JOINS[tokens]
    pairs, sets = Pairs.collect(join(elements, ratio=ratio)), peers.Sets(elements, ratio, texts.__getitem__)
    elements_count, _ = sets.pruned.shape  # both matrices are built here, so that no peer's clock runs for them
    print(f"    {elements_count:,} elements, {len(pairs.inner):,} pairs")
    ours: list[float] = []

    def our_turn() -> None:
        ours.append(time_join(elements, ratio))

    for name in names:
        # Turn and turn about, so that both meet the same load on the machine. A quick peer answers several times.
        numbering = min(time_numbering(elements, pruned=name == "scipy") for _ in range(3))
        ours.clear()
        our_turn()
        turns = []
        step = QUERIES_AT_ONCE[tokens] if name == "scipy" else 8
        while sum(turns) < limit / 2 and len(turns) < 5:
            spent, queries, found = time_peer(PEERS[name], sets, step, limit, our_turn)
            turns.append(spent)
            our_turn()
        theirs, seconds = statistics.mean(turns) + numbering, statistics.mean(ours)
        expected = (pairs.inner << 32 | pairs.outer)[np.isin(pairs.inner, queries)]
        if name == "datasketch":
            verdict = f"recall {np.isin(expected, found).sum() / max(len(expected), 1):.2f}"
        elif np.array_equal(found, expected):
            verdict = "same pairs"
        else:
            sys.exit(f"{name} found {len(found):,} pairs and ikkan {len(expected):,}, or other ones")
        share = "all queries" if len(queries) == len(sets) else f"sampled: {len(queries) / len(sets):.1%} of queries"
        print(f"    {name:20} {theirs:8.1f} s  ikkan {seconds:5.2f} s  {theirs / seconds:6.1f}x  {verdict}; {share}")


def removal_rates(site: Path, tokens: Tokens) -> str:
    elements, texts = read_site(site, tokens)
    sets = peers.Sets(elements, JOINS["words"], texts.__getitem__)
    queries = np.random.default_rng(0).permutation(len(sets))[:1000].tolist()
    pairs = sum(np.count_nonzero(sets.page != sets.page[query]) for query in queries)
    rates = []
    for name, build in FILTERS.items():
        passes = build(sets)
        kept = sum(np.count_nonzero(passes(query) & (sets.page != sets.page[query])) for query in queries)
        rates.append(f"{name}: {1 - kept / pairs:.1%}")
    return "; ".join(rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sites", nargs="+", type=Path)
    parser.add_argument("--peer", action="append", choices=PEERS, help="only this one (default: all)")
    parser.add_argument("--seconds", type=float, default=20, help="how long a peer may search (default: 20)")
    parser.add_argument("--no-filters", action="store_true", help="leave out the filters' removal rates")
    options = parser.parse_args()
    for site in options.sites:
        print(site)
        for tokens, ratio in JOINS.items():
            print(f"  {tokens} at {float(ratio)}, across pages, CPU time", flush=True)
            compare(site, tokens, options.peer or list(PEERS), options.seconds)
        if options.no_filters:
            continue
        print("  removed at 0.7, of 1,000 sampled elements against all on other pages")
        for tokens in ("words", "char-2-grams", "char-3-grams"):
            label = "words or morphemes" if tokens == "words" else tokens
            print(f"    {label:20} {removal_rates(site, tokens)}", flush=True)


if __name__ == "__main__":
    main()
