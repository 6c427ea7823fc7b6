"""The unit vectors of a set of words, in a form that fits in memory however many pieces there are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

DENSE_CELLS = 2**26  # a larger matrix stays sparse
_BLOCK_ROWS = 256
WELL_FILLED = 0.04  # above this share of cells, dense tiles multiply faster than sparse rows


@dataclass(frozen=True)
class WordVectors:
    """Row i of `rows − amounts @ shares` is the unit vector of `words[i]`.

    Either `rows` is dense and there is no correction, or it is sparse and the correction has low rank.
    """

    words: np.ndarray
    rows: Any
    amounts: np.ndarray | None = None
    shares: Any = None

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, chosen: slice | np.ndarray) -> "WordVectors":
        if self.amounts is None:
            return WordVectors(self.words[chosen], self.rows[chosen])
        return WordVectors(self.words[chosen], rows_of(self.rows, chosen), self.amounts[chosen], self.shares)

    def dense(self) -> np.ndarray:
        if self.amounts is None:
            return self.rows
        result = self.rows.toarray()
        for part in row_blocks(len(self), 64):
            result[part] -= np.dot(self.amounts[part], self.shares)
        return result

    def dot(self, columns: np.ndarray) -> np.ndarray:
        """The matrix of these vectors times a vector or a matrix."""
        product = self.rows @ columns
        if self.amounts is not None:
            product -= self.amounts @ (self.shares @ columns)
        return product

    def paired(self, other: "WordVectors") -> np.ndarray:
        """The product of each vector with the one in its row of `other`, which is of the same space."""
        if self.amounts is None or other.amounts is None:
            return np.vecdot(self.dense(), other.dense())
        products = self.rows.multiply(other.rows).sum(axis=1)
        products -= np.vecdot(self.amounts, other.rows @ self.shares.T)
        return products - np.vecdot(other.amounts, self.dot(self.shares.T))

    def sum(self) -> np.ndarray:
        ones = np.ones(len(self), self.rows.dtype)
        total = ones @ self.rows
        if self.amounts is not None:
            total -= ones @ self.amounts @ self.shares
        return total

    def centralities(self, span: slice) -> np.ndarray:
        """The product of each of some vectors with their sum."""
        if self.amounts is None:
            return self.rows[span] @ self[span].sum()
        rows, (left, right) = self._exact_rows(span), self._correction
        return rows @ (rows.T @ np.ones(rows.shape[0])) - left[span] @ right[span].sum(axis=0)

    def cosine_blocks(self) -> Iterator[tuple[slice, np.ndarray]]:
        """The upper triangle of the matrix of cosines: some rows at a time, from their diagonal onwards."""
        if self.amounts is not None and self.rows.nnz > WELL_FILLED * np.prod(self.rows.shape):
            return self._cosines_by_tiles()
        return self._cosines_by_rows() if self.amounts is None else self._cosines_by_cells()

    def _cosines_by_rows(self) -> Iterator[tuple[slice, np.ndarray]]:
        for part in row_blocks(len(self)):
            yield part, self.rows[part] @ self.rows[part.start :].T

    def _cosines_by_tiles(self) -> Iterator[tuple[slice, np.ndarray]]:
        tiles = row_blocks(len(self), max(1, DENSE_CELLS // 2 // self.rows.shape[1]))
        for number, part in enumerate(tiles):
            block = self[part].dense()
            later = (block @ self[tile].dense().T for tile in tiles[number + 1 :])
            yield part, np.hstack([block @ block.T, *later])

    def _cosines_by_cells(self) -> Iterator[tuple[slice, np.ndarray]]:
        """Two words cost only the pieces in which they meet."""
        left, right = self._correction
        for part in row_blocks(len(self)):
            rest = slice(part.start, len(self))
            products = (self._exact_rows(rest) @ self._exact_rows(part).T).toarray().T
            yield part, (products - left[part] @ right[rest].T).astype(self.rows.dtype, order="C")

    @cached_property
    def _correction(self) -> tuple[np.ndarray, np.ndarray]:
        """L and R, such that the cosines of sparse vectors are rows·rowsᵀ − L·Rᵀ."""
        amounts, shares = (
            np.asarray(self.amounts, np.float64),
            sparse.csr_array(self.shares, dtype=np.float64),
        )
        half = (self.rows @ shares.T).toarray() - amounts @ (shares @ shares.T).toarray() / 2
        return np.hstack((amounts, half)), np.hstack((half, amounts))

    def _exact_rows(self, span: slice) -> sparse.csr_array:
        """In 64 bits, as the correction cancels most of their products."""
        bounds = self.rows.indptr[span.start : span.stop + 1]
        cells = slice(bounds[0], bounds[-1])
        arrays = self.rows.data[cells].astype(np.float64), self.rows.indices[cells], bounds - bounds[0]
        return sparse.csr_array(arrays, (len(bounds) - 1, self.rows.shape[1]))


def row_blocks(count: int, size: int = _BLOCK_ROWS) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def rows_of(matrix: sparse.csr_array, chosen: slice | np.ndarray) -> sparse.csr_array:
    """By number, since SciPy copies a slice slowly, and holds the GIL meanwhile."""
    return matrix[np.arange(matrix.shape[0])[chosen]]


def scale_rows(matrix: sparse.csr_array, factors: np.ndarray) -> None:
    matrix.data *= np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr))


def normalised(vectors: np.ndarray, least_norm: float = 1e-5) -> np.ndarray:
    """Vectors scaled to length 1; one so short that it is only rounding error becomes zero."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.divide(vectors, norms, out=np.zeros_like(vectors), where=norms > least_norm)


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the largest values, largest first and equal ones in order."""
    if not 0 < count < len(values) // 8:
        return np.argsort(-values, kind="stable")[:count]
    candidates = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return candidates[np.argsort(-values[candidates], kind="stable")[:count]]
