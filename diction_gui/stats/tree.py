"""Ward's tree of words."""

from dataclasses import dataclass

import numpy as np

from diction_gui.progress import Progress
from diction_gui.stats.dendrogram import Dendrogram, ward_linkage
from diction_gui.stats.spaces import Space, Words, clusterable
from diction_gui.stats.vectors import WordVectors, largest

_LABEL_WORDS = 5
_CLOSE = 0.999  # above this cosine, float32 cannot give the distance to 1e-4
_ACTIVITY = "Building the tree"


@dataclass(frozen=True, eq=False)
class WordDendrogram(Dendrogram):
    words: np.ndarray  # of each leaf
    labels: np.ndarray  # for each node, the leaves nearest its centre, padded with -1


def ward_tree(space: Space, words: Words, progress: Progress) -> WordDendrogram:
    """Ward's (1963) clustering of the words' unit vectors, whose distance is √(2 − 2·cosine).

    Each step joins the two branches A and B with the least height, √(2·|A|·|B| / (|A| + |B|)) times the
    distance of their means. Zero vectors are left out.
    """
    progress.report(_ACTIVITY)
    vectors = clusterable(space, words, "a tree")
    shape = ward_shape(space, vectors, progress)
    leaves, vectors = vectors.words, vectors[shape.order]  # lets go of the first copy
    return WordDendrogram(shape.linkage, leaves, _labels(vectors, shape, progress))


def ward_shape(space: Space, vectors: WordVectors, progress: Progress) -> Dendrogram:
    """The tree of some of a space's vectors, without labels."""
    return Dendrogram(ward_linkage(_squared_distances(space, vectors, progress), progress))


def _squared_distances(space: Space, vectors: WordVectors, progress: Progress) -> np.ndarray:
    squared = np.empty((len(vectors), len(vectors)), np.float32)
    for part, cosines in vectors.cosine_blocks():
        progress.report(_ACTIVITY, 0.5 * part.start / len(vectors))
        np.fill_diagonal(cosines, 0)
        close_rows = np.flatnonzero(cosines.max(axis=1) > _CLOSE)
        close_columns = np.flatnonzero((cosines[close_rows] > _CLOSE).any(axis=0))
        block = _squared_chords(cosines)
        if len(close_rows):
            rows = space.prepare(vectors.words[part.start + close_rows], np.float64)
            columns = space.prepare(vectors.words[part.start + close_columns], np.float64)
            block[np.ix_(close_rows, close_columns)] = _squared_chords(columns.dot(rows.dense().T)).T
        within = np.triu(block[:, : len(block)], 1)
        block[:, : len(block)] = within + within.T  # rounding may have parted the two halves
        squared[part, part.start :], squared[part.start :, part] = block, block.T
    return squared


def _squared_chords(cosines: np.ndarray) -> np.ndarray:
    """2 − 2·cosine, in place."""
    cosines *= -2
    cosines += 2
    return np.abs(cosines, out=cosines)


def _labels(ordered: WordVectors, shape: Dendrogram, progress: Progress) -> np.ndarray:
    """For each node, its leaves with the highest cosine to the sum of its leaves."""
    order, start, size = shape.order, shape.start, shape.size
    labels = np.full((len(start), _LABEL_WORDS), -1)
    labels[: len(order), 0] = np.arange(len(order))
    # From top to bottom, so that a branch's vectors are still in the processor's cache.
    forks = len(order) + np.argsort(start[len(order) :], kind="stable")
    for done, node in enumerate(forks.tolist()):
        if done % 200 == 0:
            progress.report(_ACTIVITY, 0.85 + 0.15 * done / len(forks))
        span = slice(start[node], start[node] + size[node])
        if size[node] == 2:  # both are equally near, so rounding must not decide
            labels[node, :2] = order[span]
            continue
        nearest = order[span][largest(ordered.centralities(span), _LABEL_WORDS)]
        labels[node, : len(nearest)] = nearest
    return labels
