"""Distances between texts, each a row of z-scores of word frequencies."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from diction_gui.progress import Progress
from diction_gui.stats.dendrogram import Dendrogram, ward_linkage
from diction_gui.stats.vectors import largest, normalised, row_blocks

Distance = Literal["cosine", "burrows"]
_ROWS_AT_ONCE = 2_000
_ROUNDING = 1e-6  # a spread below this share of the mean is none


class Standard(NamedTuple):
    """Each word's mean frequency and standard deviation."""

    mean: np.ndarray
    deviation: np.ndarray

    @classmethod
    def of(cls, frequencies: np.ndarray) -> "Standard":
        mean = frequencies.mean(axis=0, dtype=np.float64)
        blocks = row_blocks(len(frequencies), _ROWS_AT_ONCE)
        squares = sum(np.square(frequencies[rows] - mean).sum(axis=0) for rows in blocks)
        deviation = np.sqrt(squares / (len(frequencies) - 1))
        return cls(mean, np.where(deviation > _ROUNDING * mean, deviation, np.inf))

    @property
    def varies(self) -> np.ndarray:
        return np.isfinite(self.deviation)

    def z_scores(self, frequencies: np.ndarray) -> np.ndarray:
        """In place. A word that never varied scores 0."""
        frequencies -= self.mean.astype(frequencies.dtype)
        frequencies /= self.deviation.astype(frequencies.dtype)
        return frequencies


def relative_frequencies(counts: sparse.csr_array, lengths: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Texts × some of the words that `counts` has, dense."""
    frequencies = np.empty((len(lengths), len(words)), np.float32)
    for rows, block in _sparse_blocks(counts):
        frequencies[rows] = block[:, words].toarray()
    frequencies /= lengths[:, None].astype(np.float32)
    return frequencies


def summed_shares(counts: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Each word's weighted sum, in billionths so that rounding cannot part a tie."""
    shares = sum((1e9 * weights[rows]) @ block for rows, block in _sparse_blocks(counts))
    return np.rint(shares).astype(np.int64)


def _sparse_blocks(counts: sparse.csr_array) -> Iterator[tuple[slice, sparse.csr_array]]:
    """A slice is a copy, so a matrix of usual size stays whole."""
    blocks = row_blocks(counts.shape[0], 2 * _ROWS_AT_ONCE)
    return ((rows, counts[rows] if len(blocks) > 1 else counts) for rows in blocks)


def delta_blocks(
    texts: np.ndarray, others: np.ndarray, distance: Distance
) -> Iterator[tuple[slice, np.ndarray]]:
    """The distances from some texts at a time to all the others.

    Cosine Delta is 1 − the cosine of two rows (Smith and Aldridge 2011; Evert et al. 2017). Burrows's (2002)
    Delta is their mean absolute difference.
    """
    if distance == "cosine":
        others = normalised(others)
        for rows in row_blocks(len(texts)):
            cosines = normalised(texts[rows]) @ others.T
            yield rows, np.maximum(1 - cosines, 0, out=cosines)
        return
    from scipy.spatial.distance import cdist

    others = others.astype(np.float64, order="C")
    for rows in row_blocks(len(texts), 64):
        yield rows, cdist(texts[rows], others, "cityblock") / texts.shape[1]


def deltas(texts: np.ndarray, others: np.ndarray, distance: Distance) -> np.ndarray:
    return np.vstack([block for _, block in delta_blocks(texts, others, distance)])


def nearest_texts(
    scores: np.ndarray, asked: np.ndarray, top: int, distance: Distance, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """For each row asked about, the nearest other rows and their distances: both of shape (asked, top)."""
    top = min(top, len(scores) - 1)
    neighbours, distances = np.empty((len(asked), top), np.intp), np.empty((len(asked), top))
    for rows, block in delta_blocks(scores[asked], scores, distance):
        progress.report("Comparing texts", rows.start / len(asked))
        block[np.arange(len(block)), asked[rows]] = np.inf
        neighbours[rows] = [largest(-row, top) for row in block]
        distances[rows] = np.take_along_axis(block, neighbours[rows], axis=1)
    return neighbours, distances


def central_rows(scores: np.ndarray, most: int) -> np.ndarray:
    """The rows that point most nearly the way of them all."""
    vectors = normalised(scores)
    return largest(vectors @ vectors.sum(axis=0), most)


def marking_words(scores: np.ndarray, most: int) -> np.ndarray:
    """The words with the highest median in some rows. Sorting is several times quicker than `median`."""
    ordered = np.array(scores.T, order="C")
    ordered.sort()
    return largest(ordered[:, (len(scores) - 1) // 2] + ordered[:, len(scores) // 2], most)


def shared_words(first: np.ndarray, second: np.ndarray, most: int) -> np.ndarray:
    """The words that two texts both use more than is usual, by the lesser of their two z-scores."""
    both = np.minimum(first, second)
    words = largest(both, most)
    return words[both[words] > 0]


def text_dendrogram(scores: np.ndarray, distance: Distance, progress: Progress) -> Dendrogram:
    """Ward's tree. As for words, a cosine enters as the distance of unit vectors, which is √(2·Delta)."""
    if distance == "cosine":
        vectors = normalised(scores)
        squared = vectors @ vectors.T  # a matrix times its own transpose is exactly symmetric
        squared *= -2
        np.maximum(squared + 2, 0, out=squared)
    else:
        squared = np.empty((len(scores), len(scores)), np.float32)
        for rows, block in delta_blocks(scores, scores, distance):
            progress.report("Building the tree", 0.5 * rows.start / len(scores))
            squared[rows] = block**2
    return Dendrogram(ward_linkage(squared, progress))


def branch_support(
    tree: Dendrogram, scores: np.ndarray, distance: Distance, resamples: int, seed: int, progress: Progress
) -> np.ndarray:
    """For each node, the share of trees that have exactly its leaves when the words are drawn again with
    replacement (Felsenstein 1985).
    """
    random, words = np.random.default_rng(seed), scores.shape[1]
    keys = random.integers(2**64, size=tree.leaves, dtype=np.uint64)
    branches, found = _branch_keys(tree, keys), np.zeros(tree.root + 1)
    for done in range(resamples):
        progress.report("Testing the branches", done / resamples)
        drawn, times = np.unique(random.integers(words, size=words), return_counts=True)
        weights = np.sqrt(times) if distance == "cosine" else times  # as if each column were repeated
        resampled = scores.take(drawn, axis=1) * weights.astype(scores.dtype)
        found += np.isin(branches, _branch_keys(text_dendrogram(resampled, distance, progress.quiet()), keys))
    return found / resamples


def _branch_keys(tree: Dendrogram, leaf_keys: np.ndarray) -> np.ndarray:
    """The sum of a node's leaves' random keys, modulo 2⁶⁴, stands for that set of leaves."""
    running = np.cumulative_sum(leaf_keys[tree.order], include_initial=True)
    return running[tree.start + tree.size] - running[tree.start]


class Components(NamedTuple):
    places: np.ndarray  # texts × 2
    loadings: np.ndarray  # words × 2
    shares: np.ndarray  # of all the variance


def principal_components(scores: np.ndarray) -> Components:
    """The first two, of centred columns. Each points the way of the word that pulls hardest."""
    wide = len(scores) < scores.shape[1]
    products = (scores @ scores.T if wide else scores.T @ scores).astype(np.float64)
    variances, axes = np.linalg.eigh(products)
    axes = axes[:, :-3:-1].astype(scores.dtype)
    loadings = normalised(axes.T @ scores, 1e-3).T if wide else axes
    loadings *= np.sign(loadings[np.abs(loadings).argmax(axis=0), [0, 1]])
    return Components(scores @ loadings, loadings, variances[:-3:-1].clip(0) / products.trace())
