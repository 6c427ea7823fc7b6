"""The context space, in which words are alike if the same words stand around them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from diction_gui.progress import Progress
from diction_gui.stats.lsa import singular_axes
from diction_gui.stats.spaces import Space
from diction_gui.stats.vectors import WordVectors, normalised, row_blocks, rows_of

REACH = 4
CONTEXT_WORDS = 3_000
_SMOOTHING = 0.75
_AXIS_WORDS = 10_000
_WORDS_A_DIMENSION = 10
_CHUNK = 1 << 16  # places, so that their keys stay in the processor's cache
_LONGEST_PART = 1 << 20

Stream = tuple[np.ndarray, np.ndarray]  # words in order, and which of them open a sentence


def count_contexts(
    streams: Iterable[Stream], words: np.ndarray, contexts: np.ndarray, width: int
) -> sparse.csr_array:
    """Words × contexts: how often the one stands within four places of the other, in the same sentence.

    `width` is the size of the whole vocabulary. Neither list may repeat a word.
    """
    # A spare row and column take the other words, and the gaps that are put between sentences.
    # Not `zeros`, whose memory would first be fetched by `add.at`, which holds the GIL.
    counts = np.full((len(words) + 1, len(contexts) + 1), 0, np.int32)
    row_starts, columns = (
        np.full(width + 1, len(words), np.int32),
        np.full(width + 1, len(contexts), np.int32),
    )
    row_starts[words], columns[contexts] = np.arange(len(words)), np.arange(len(contexts))
    row_starts *= counts.shape[1]
    cells, one, spare = counts.reshape(-1), np.int32(1), row_starts[width]
    for stream, opens in chain.from_iterable(map(_in_sentences, streams)):
        places = np.cumsum(opens * REACH + 1) + REACH
        spaced = np.full(places[-1] + REACH + 1, width)
        spaced[places] = stream
        for start in range(0, len(spaced) - 2 * REACH, _CHUNK):
            chunk = spaced[start : start + _CHUNK + 2 * REACH]
            rows = row_starts.take(chunk[REACH:-REACH])
            wanted = (rows != spare).nonzero()[0]
            rows, around = rows.take(wanted).astype(np.intp), columns.take(chunk)
            for step in (*range(REACH), *range(REACH + 1, 2 * REACH + 1)):
                np.add.at(cells, rows + around[step:].take(wanted), one)
    blocks = [_sparse(counts[part, :-1]) for part in (slice(0), *row_blocks(len(words)))]
    del counts, cells
    return sparse.vstack(blocks, "csr")


def _in_sentences(stream: Stream) -> Iterator[Stream]:
    """A very long stream in parts, none of which divides a sentence."""
    words, opens = stream
    start = 0
    for end in range(_LONGEST_PART, len(words), _LONGEST_PART):
        if opens[cut := end + int(opens[end : end + _LONGEST_PART].argmax())]:
            yield words[start:cut], opens[start:cut]
            start = cut
    yield words[start:], opens[start:]


def _sparse(dense: np.ndarray) -> sparse.csr_array:
    """Several times quicker than SciPy's conversion."""
    dense = np.ascontiguousarray(dense)
    cells = np.flatnonzero(dense != 0).astype(np.int32)
    offsets = cells.searchsorted(np.arange(len(dense) + 1) * dense.shape[1]).astype(np.int32)
    return sparse.csr_array((dense.take(cells), cells % dense.shape[1], offsets), dense.shape)


def context_shares(frequencies: np.ndarray) -> np.ndarray:
    """How likely each context is by chance. The power keeps rare ones from scoring highest."""
    smoothed = np.maximum(frequencies, 1) ** _SMOOTHING
    return (smoothed / smoothed.sum()).astype(np.float32)


def positive_pmi(counts: sparse.csr_array, shares: np.ndarray) -> sparse.csr_array:
    """max(0, ln(P(context | word) / P(context))) (Levy, Goldberg and Dagan 2015)."""
    cells = shares[counts.indices]
    cells *= counts.sum(axis=1).astype(np.float32).repeat(np.diff(counts.indptr))
    np.divide(counts.data, cells, out=cells, dtype=np.float32)
    np.log(cells.clip(1, out=cells), out=cells)
    return sparse.csr_array((cells, counts.indices, counts.indptr), counts.shape)


@dataclass(frozen=True)
class ContextAxes:
    """The leading right singular vectors V of the PPMI matrix M = UΣVᵀ, scaled so that M projects to U√Σ."""

    axes: np.ndarray  # contexts × dimensions

    @classmethod
    def of(
        cls, counts: sparse.csr_array, shares: np.ndarray, dimensions: int, progress: Progress
    ) -> "ContextAxes":
        """From counts whose rows are the commonest words first. Few words give fewer dimensions."""
        weights = positive_pmi(rows_of(counts, slice(_AXIS_WORDS)), shares)
        wanted = min(dimensions, max(weights.shape[0] // _WORDS_A_DIMENSION, _WORDS_A_DIMENSION))
        axes, singular_values = singular_axes(weights, wanted, progress)
        return cls(np.ascontiguousarray(axes / np.sqrt(singular_values)))

    def vectors(self, counts: sparse.csr_array, shares: np.ndarray) -> np.ndarray:
        """A unit vector for each row of counts; zero for a word that has no context."""
        vectors = np.empty((counts.shape[0], self.axes.shape[1]), np.float32)
        for part in row_blocks(len(vectors), 1024):
            vectors[part] = positive_pmi(rows_of(counts, part), shares).toarray() @ self.axes
        return normalised(vectors)


class ContextSpace(Space):
    def __init__(
        self,
        words: np.ndarray,
        vectors: np.ndarray,
        vectors_of_rarer: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        """The vectors of other words than these are found when they are first asked for."""
        self.dimensions, self._vectors, self._vectors_of_rarer = vectors.shape[1], vectors, vectors_of_rarer
        self._row_of = dict(zip(words.tolist(), range(len(words)), strict=True))
        self._rarer: dict[int, np.ndarray] = {}

    def _unit_vectors(self, words: np.ndarray, dtype: type) -> tuple[WordVectors, np.ndarray]:
        listed = words.tolist()
        if unseen := sorted(
            {word for word in listed if word not in self._row_of and word not in self._rarer}
        ):
            assert self._vectors_of_rarer
            self._rarer.update(zip(unseen, self._vectors_of_rarer(np.array(unseen)), strict=True))
        rows = [
            self._rarer[word] if word in self._rarer else self._vectors[self._row_of[word]] for word in listed
        ]
        vectors = normalised(np.array(rows, dtype).reshape(len(words), self.dimensions))
        return WordVectors(words, vectors), np.any(vectors, axis=1)
