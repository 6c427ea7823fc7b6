"""Latent semantic analysis: log-entropy weights, reduced by singular value decomposition."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from scipy import sparse

from diction_gui.errors import UserError
from diction_gui.progress import Progress
from diction_gui.stats.spaces import Space, Words
from diction_gui.stats.vectors import (
    DENSE_CELLS,
    WELL_FILLED,
    WordVectors,
    normalised,
    row_blocks,
    rows_of,
    scale_rows,
)

_ACTIVITY = "Finding latent dimensions"
_FEWEST_DIMENSIONS = 3  # or a handful of pieces would give no space at all
_SPARE_AXES = 80
_ROUNDS = 8
_TOO_LITTLE = "There is too little text for LSA. Add texts, ask for more dimensions or use another space."


class LsaSpace(Space):
    """Any word is folded in by projecting its weighted counts on the axes, which gives its row of U·Σ."""

    def __init__(self, counts: sparse.csc_array, axes: np.ndarray) -> None:
        self.dimensions = axes.shape[1]
        self.counts = counts
        self.axes = np.ascontiguousarray(axes)

    def _unit_vectors(self, words: np.ndarray, dtype: type) -> tuple[WordVectors, np.ndarray]:
        vectors: np.ndarray = np.empty((len(words), self.dimensions), dtype)
        for part in row_blocks(len(words), 1024):
            logs, weights = _logs_and_weights(self.counts, words[part])
            # Scaling to length 1 undoes any weight but zero.
            vectors[part] = (_fastest(logs) @ self.axes) * (weights > 0)[:, None]
        vectors = normalised(vectors)
        return WordVectors(words, vectors), np.any(vectors, axis=1)


def lsa_space(
    counts: sparse.sparray, vocabulary: Words, dimensions: int, drop_first: bool, progress: Progress
) -> LsaSpace:
    """The space of the vocabulary's leading singular vectors, scaled by their singular values.

    A cell is ln(1 + count) × (1 − H/ln n), where H is the entropy of the word's spread over the n pieces
    (Deerwester et al. 1990; the weights are from Dumais 1991). At most n/4 dimensions are found, and the
    first may then be dropped; the space's `dimensions` says how many are left.
    """
    progress.report(_ACTIVITY)
    counts, pieces = counts.tocsc(), counts.shape[0]
    if pieces < 2 or not len(vocabulary) or dimensions < 1:
        raise UserError(_TOO_LITTLE)
    weighted, weights = _logs_and_weights(counts, np.asarray(vocabulary, np.intp))
    scale_rows(weighted, weights)
    axes, _ = singular_axes(weighted, min(dimensions, max(pieces // 4, _FEWEST_DIMENSIONS)), progress)
    if axes.shape[1] <= drop_first:
        raise UserError(_TOO_LITTLE)
    return LsaSpace(counts, axes[:, int(drop_first) :])


def singular_axes(matrix: sparse.csr_array, count: int, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """Up to `count` leading right singular vectors, as columns, and their singular values.

    Subspace iteration on MᵀM (Halko, Martinsson and Tropp 2011), shifted by half the least eigenvalue in
    hand so that the unwanted axes fade sooner. The start is fixed, so the result is repeatable.
    """
    gram_times = _gram_product(matrix)
    size = matrix.shape[1]
    basis = np.random.default_rng(0).standard_normal((size, min(count + _SPARE_AXES, size)), np.float32)
    shift = 0.0
    for done in range(_ROUNDS):
        progress.report(_ACTIVITY, (done + 1) / (_ROUNDS + 1))
        image = (gram_times(basis) - shift * basis).astype(np.float64)
        squares, turn = _eigenvectors(image.T @ image, 1e-13)
        basis = (image @ (turn / np.sqrt(squares))).astype(np.float32)
        if done and len(squares) == count + _SPARE_AXES:
            shift = (shift + float(np.sqrt(squares[-1]))) / 2
    squares, turn = _eigenvectors(basis.T @ gram_times(basis), 1e-6)
    return basis @ turn[:, :count], np.sqrt(squares[:count])


def _eigenvectors(symmetric: np.ndarray, noise: float) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues, largest first, and their vectors, without those below `noise` times the largest."""
    values, vectors = np.linalg.eigh(symmetric)
    kept = np.flatnonzero(values > noise * values.max(initial=0))[::-1]
    return values[kept], vectors[:, kept]


def _gram_product(matrix: sparse.csr_array) -> Callable[[np.ndarray], np.ndarray]:
    """Multiplies by MᵀM, which is formed only if it fits in memory."""
    size = matrix.shape[1]
    parts = row_blocks(matrix.shape[0], max(1, DENSE_CELLS // (2 * size)))
    if size**2 > DENSE_CELLS:
        if matrix.nnz > WELL_FILLED * np.prod(matrix.shape):
            return lambda basis: reduce(np.add, (_times_own(rows_of(matrix, part), basis) for part in parts))
        columns = matrix.tocsc()  # so that both products run through the long basis in order
        return lambda basis: columns.T @ (columns @ basis)
    gram = np.zeros((size, size), np.float32)
    for part in parts:
        block = rows_of(matrix, part).toarray()
        gram += block.T @ block
    return lambda basis: gram @ basis


def _times_own(rows: sparse.csr_array, basis: np.ndarray) -> np.ndarray:
    block = rows.toarray()
    return block.T @ (block @ basis)


def _logs_and_weights(counts: sparse.csc_array, words: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """ln(1 + count) with a row for each word, and each word's 1 − H/ln n."""
    rows = counts[:, words].T
    rows.data = rows.data.astype(np.float32)
    weights = np.empty(len(words))
    for part in row_blocks(len(words)):
        weights[part] = 1 - _entropies(rows_of(rows, part)) / np.log(counts.shape[0])
    np.log1p(rows.data, out=rows.data)
    return rows, np.where(weights > 1e-12, weights, 0)  # an even spread, within rounding


def _entropies(rows: sparse.csr_array) -> np.ndarray:
    """−Σ p·ln p for each row of counts c, as ln Σc − Σ c·ln c / Σc."""
    ones = np.ones(rows.shape[1])
    rows.data = rows.data.astype(np.float64)
    totals = np.maximum(rows @ ones, 1)
    rows.data *= np.log(np.maximum(rows.data, 1))
    return np.log(totals) - rows @ ones / totals


def _fastest(matrix: sparse.csr_array) -> sparse.csr_array | np.ndarray:
    cells = matrix.shape[0] * matrix.shape[1]
    return matrix.toarray() if WELL_FILLED * cells < matrix.nnz and cells <= DENSE_CELLS else matrix
