"""Other ways to find the contained pairs. Each builds an index, and returns a function that answers some queries."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ikkan.inclusion.elements import Elements, Numbers, ranges
from ikkan.inclusion.join import needed
from ikkan.inclusion.signatures import hash_word

Search = Callable[[Numbers], tuple[Numbers, Numbers]]
"""From queries to pairs (query, container), those within a page included."""
Filter = Callable[[int], NDArray[np.bool_]]
"""From a query to the containers that may hold it."""


class Sets:
    """The elements as plain sets, with each repeat of a token numbered. `spell` gives a token's text."""

    def __init__(self, elements: Elements, ratio: Fraction, spell: Callable[[int], str]) -> None:
        self.ratio, self.page, self.sizes = ratio, elements.page, elements.sizes
        self.need = needed(self.sizes, ratio)
        self.edges = np.concatenate([[0], self.sizes.cumsum()])
        self.owner = np.repeat(np.arange(len(elements)), self.sizes)
        distinct, words = np.unique(elements.tokens, return_inverse=True)
        texts = [spell(token) for token in distinct.tolist()]
        self.alphabet = sorted(texts)
        words = np.argsort(sorted(range(len(texts)), key=texts.__getitem__))[words]
        keys = np.sort(self.owner * len(distinct) + words[ranges(elements.start, self.sizes)])
        self.words = keys % len(distinct)
        """Each element's tokens as places in the alphabet, in order and end to end."""

    @cached_property
    def matrix(self) -> sparse.csr_matrix:
        """A row for each element, and a column for each repeat of each token."""
        keys = self.owner * len(self.alphabet) + self.words
        repeat = np.arange(len(keys)) - np.searchsorted(keys, keys)
        features = np.unique(repeat * len(self.alphabet) + self.words, return_inverse=True)[1]
        return sparse.csr_matrix((np.ones(len(keys), np.int32), features, self.edges))

    @cached_property
    def pruned(self) -> sparse.csr_matrix:
        """Without the tokens that only one page has, which ikkan drops too: no pair across pages shares one."""
        one_page = np.empty(len(self.alphabet), np.int64)
        one_page[self.words] = pages = self.page[self.owner]
        is_shared = np.zeros(len(self.alphabet), np.bool_)
        is_shared[self.words[one_page[self.words] != pages]] = True
        kept = is_shared[self.words]
        edges = np.concatenate([[0], kept.cumsum()])[self.edges]
        features = np.unique(self.matrix.indices[kept], return_inverse=True)[1]
        return sparse.csr_matrix((np.ones(len(features), np.int32), features, edges))

    def __len__(self) -> int:
        return len(self.sizes)

    def features(self, element: int) -> Numbers:
        return self.matrix.indices[self.edges[element] : self.edges[element + 1]]

    def shared(self, query: int, containers: Numbers) -> Numbers:
        wanted = np.zeros(self.matrix.shape[1], np.int32)
        wanted[self.features(query)] = 1
        # Picking rows costs more than multiplying them.
        return (
            (self.matrix @ wanted)[containers] if len(containers) > len(self) // 4 else self.matrix[containers] @ wanted
        )


def scipy_product(sets: Sets) -> Search:
    """As in ikkan, an element is not looked up if too few of its tokens are on other pages."""
    transposed, is_possible = sets.pruned.T.tocsr(), np.diff(sets.pruned.indptr) >= sets.need

    def search(queries: Numbers) -> tuple[Numbers, Numbers]:
        queries = queries[is_possible[queries]]
        shared = sets.pruned[queries] @ transposed
        hits = np.flatnonzero(shared.data >= np.repeat(sets.need[queries].astype(np.int32), np.diff(shared.indptr)))
        return queries[np.searchsorted(shared.indptr, hits, side="right") - 1], shared.indices[hits]

    return search


def set_similarity_search(sets: Sets) -> Search:
    from SetSimilaritySearch import SearchIndex

    lists = [sets.features(element).tolist() for element in range(len(sets))]
    # It compares in floating point, so the threshold is eased by less than any two ratios differ.
    index = SearchIndex(lists, "containment", float(sets.ratio) - 1e-9)
    return _one_by_one(lambda query: [container for container, _ in index.query(lists[query])])


def lsh_ensemble(sets: Sets) -> Search:
    """Approximate. Its candidates are verified, so that it can miss pairs but not invent them."""
    from datasketch import MinHash, MinHashLSHEnsemble

    encoded = ([b"%d" % feature for feature in sets.features(element).tolist()] for element in range(len(sets)))
    sketches = MinHash.bulk(encoded, num_perm=128)
    index = MinHashLSHEnsemble(threshold=float(sets.ratio), num_perm=128, num_part=16)
    index.index(list(zip(range(len(sets)), sketches, sets.sizes.tolist(), strict=True)))
    return _verified(sets, lambda query: np.fromiter(set(index.query(sketches[query], sets.sizes[query])), np.int64))


def signature_scan(sets: Sets) -> Search:
    passes = signature_filter(sets, 509)
    return _verified(sets, lambda query: np.flatnonzero(passes(query)))


def i_filter_scan(sets: Sets) -> Search:
    passes = i_filter(sets)
    return _verified(sets, lambda query: np.flatnonzero(passes(query)))


def signature_filter(sets: Sets, size: int) -> Filter:
    """The paper's signatures of `size` bits. Its t is 1 here, as the smallest element has fewer tokens than that."""
    bits = np.zeros((len(sets), -(-size // 64) * 64), np.bool_)
    bits[sets.owner, np.array([hash_word(text, size) for text in sets.alphabet])[sets.words]] = True
    signatures = np.packbits(bits, axis=1).view(np.uint64)
    clear = np.ascontiguousarray(~signatures.T)

    def passes(query: int) -> NDArray[np.bool_]:
        misses = np.bitwise_count(clear & signatures[query][:, None]).sum(axis=0, dtype=np.int32)
        return misses <= sets.sizes[query] - sets.need[query]

    return passes


def counting_filter(sets: Sets, size: int) -> Filter:
    """The same signatures with the bound of `ikkan check`: every token on a bit that the container lacks is a miss."""
    hashes = np.array([hash_word(text, size) for text in sets.alphabet])[sets.words]
    clear = np.ones((size, len(sets)), np.bool_)
    clear[hashes, sets.owner] = False

    def passes(query: int) -> NDArray[np.bool_]:
        misses = np.zeros(len(sets), np.int32)
        for bit, count in enumerate(np.bincount(hashes[sets.edges[query] : sets.edges[query + 1]]).astype(np.int32)):
            if count:
                misses += clear[bit] * count
        return misses <= sets.sizes[query] - sets.need[query]

    return passes


def i_filter(sets: Sets) -> Filter:
    """Drops a pair if too many of the query's tokens sort before the container's first, or after its last."""
    first, last = sets.words[sets.edges[:-1]], sets.words[sets.edges[1:] - 1]

    def passes(query: int) -> NDArray[np.bool_]:
        words = sets.words[sets.edges[query] : sets.edges[query + 1]]
        may_miss = len(words) - sets.need[query]
        return (first <= words[may_miss]) & (words[-1 - may_miss] <= last)

    return passes


def _verified(sets: Sets, candidates: Callable[[int], Numbers]) -> Search:
    def containers(query: int) -> Numbers:
        found = candidates(query)
        found = found[sets.sizes[found] >= sets.need[query]]
        return found[sets.shared(query, found) >= sets.need[query]]

    return _one_by_one(containers)


def _one_by_one(containers: Callable[[int], Numbers | list[int]]) -> Search:
    def search(queries: Numbers) -> tuple[Numbers, Numbers]:
        found = [np.asarray(containers(query), np.int64) for query in queries.tolist()]
        return np.repeat(queries, [len(each) for each in found]), np.concatenate(found)

    return search
