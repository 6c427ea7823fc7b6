"""The balanced space, in which neither one book nor one author can decide a word's neighbours."""

from functools import cached_property

import numpy as np
from scipy import sparse

from diction_gui.stats.spaces import Space, texts_space
from diction_gui.stats.vectors import DENSE_CELLS, WordVectors, row_blocks

CAP = 0.05
ENOUGH = round(1 / CAP)  # fewer parts than this cannot all keep under the cap
_RARE_CAP = 4  # a word with k users is capped at 4/k, or pieces that lack it would outweigh those with it
_BLOCK_CELLS = 2**18  # so that a block stays in the processor's cache
_MANY_PIECES, _MOST_PROLIFIC = 30, 100


def balanced_space(counts: sparse.sparray, lengths: np.ndarray, holders: np.ndarray | None) -> Space:
    """A word is the square roots of its counts in the pieces, less their least-squares fit to the lengths.

    The fit has two terms, √length and length, as the root of a common word's count grows with the one and
    that of a rare word's with the other. `holders` numbers the author or text of each piece. Each holder's
    part of the vector is scaled down until none has over 5% of the squared length, or 4/k if that is more, k
    being the holders who use the word. Under 20 pieces, this is `texts_space`.
    """
    return (
        _BalancedSpace(counts, lengths, holders) if len(lengths) >= ENOUGH else texts_space(counts, lengths)
    )


class _BalancedSpace(Space):
    def __init__(self, counts: sparse.sparray, lengths: np.ndarray, holders: np.ndarray | None) -> None:
        self.dimensions, self._counts = len(lengths), counts.tocsc()
        terms = np.array([np.sqrt(lengths / lengths.max()), lengths / lengths.max()])
        _, strengths, axes = np.linalg.svd(terms, full_matrices=False)
        self._fit = axes[strengths > 0.01 * strengths[0]]  # pieces of one length need one term
        self._capping = holders is not None
        self._holders = np.zeros(len(lengths), np.intp) if holders is None else holders
        self._adder = sparse.csr_array(
            (np.ones(len(lengths), np.int8), (self._holders, np.arange(len(lengths))))
        )

    def _unit_vectors(self, words: np.ndarray, dtype: type) -> tuple[WordVectors, np.ndarray]:
        if len(words) * self.dimensions > DENSE_CELLS:
            return self._sparse_unit_vectors(words, dtype)
        fit, nonzero = self._fit.astype(dtype), np.empty(len(words), bool)
        dense: np.ndarray = np.empty((len(words), self.dimensions), dtype)
        for part in row_blocks(len(words), max(16, _BLOCK_CELLS // self.dimensions)):
            roots = np.sqrt(self._counts[:, words[part]].toarray(), dtype=dtype, order="C")  # pieces × words
            fitted = fit @ roots
            residuals = roots - fit.T @ fitted
            held = self._adder @ residuals**2
            factors, nonzero[part] = self._factors(held, self._adder @ roots, fitted)
            np.multiply(residuals.T, factors[self._holders].T, out=dense[part])
        return WordVectors(words, dense), nonzero

    def _sparse_unit_vectors(self, words: np.ndarray, dtype: type) -> tuple[WordVectors, np.ndarray]:
        """The same vectors, as scaled roots less a fit of low rank, without a cell for every piece.

        Capping a holder scales the fit in all her pieces. For a prolific holder that is two more terms of
        the fit; for the others it fills those few cells.
        """
        fit, adder, (prolific, shares) = self._fit, self._adder, self._fit_by_holder
        amounts: np.ndarray = np.empty((len(words), len(shares)), dtype)
        nonzero, blocks = np.empty(len(words), bool), []
        overlaps = adder @ np.einsum("ip,jp->pij", fit, fit).reshape(self.dimensions, -1)
        for part in row_blocks(len(words), max(16, _BLOCK_CELLS // adder.shape[0])):
            counts = self._counts[:, words[part]].astype(np.float64).tocsr()  # pieces × words
            roots, uses = counts.sqrt(), (adder @ counts).toarray()
            fitted = fit @ roots
            # By holder, |r − f|² = r·r − 2·r·f + f·f.
            held = uses + overlaps @ np.einsum("iw,jw->ijw", fitted, fitted).reshape(-1, counts.shape[1])
            for term, amount in zip(fit, fitted, strict=True):
                held -= 2 * amount * (adder.multiply(term) @ roots).toarray()
            factors, nonzero[part] = self._factors(held.clip(0), uses, fitted)
            usual = factors.max(axis=0)
            cuts = usual - factors
            weights = np.vstack([usual, -cuts[prolific]])
            amounts[part] = np.einsum("hw,iw->whi", weights, fitted).reshape(counts.shape[1], -1)
            cuts[prolific] = 0
            roots, filled = roots.tocoo(), (adder.T @ sparse.csr_array(cuts)).tocoo()
            roots.data *= factors[self._holders[roots.row], roots.col]
            filled.data *= (fit[:, filled.row] * fitted[:, filled.col]).sum(axis=0)
            blocks.append((roots + filled).T.astype(dtype).tocsr())
        return WordVectors(
            words, sparse.vstack(blocks, "csr"), amounts, shares.astype(dtype, copy=False)
        ), nonzero

    @cached_property
    def _fit_by_holder(self) -> tuple[np.ndarray, np.ndarray]:
        """The prolific holders; and the fit's terms over all pieces, then within each of those holders."""
        sizes = np.bincount(self._holders)
        prolific = (-sizes).argsort(kind="stable")[: min(_MOST_PROLIFIC, np.sum(sizes > _MANY_PIECES))]
        within = np.vstack([np.ones(self.dimensions, bool), prolific[:, None] == self._holders])
        return prolific, (within[:, None] * self._fit).reshape(-1, self.dimensions)

    def _factors(
        self, held: np.ndarray, uses: np.ndarray, fitted: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """What caps each holder's part and brings the whole to length 1; and which words are not zero.

        `held` is holders × words, the squared length of each part, and `uses` is zero where there is no use.
        """
        factors = np.ones_like(held)
        if self._capping:
            caps = np.maximum(CAP, _RARE_CAP / np.maximum(np.count_nonzero(uses, axis=0), 1))
            ceilings = _ceilings(held.T, caps).astype(held.dtype)
            factors = np.sqrt(ceilings / np.maximum(held, ceilings))
        squares = (held * factors**2).sum(axis=0)
        nonzero = squares > 1e-10 * (fitted**2).sum(axis=0)
        return factors * np.divide(1, np.sqrt(squares), out=np.zeros_like(squares), where=nonzero), nonzero


def _ceilings(parts: np.ndarray, caps: np.ndarray) -> np.ndarray:
    """For each row, the greatest T for which no part cut down to T is over `cap` of their sum.

    If the m largest parts are cut, T = cap · (the rest) / (1 − cap · m). The right m gives the least T.
    """
    ordered = np.sort(parts, axis=1)
    largest = ordered[:, : -ENOUGH - 1 : -1].astype(np.float64)
    rest = ordered[:, :-ENOUGH].sum(axis=1, keepdims=True) + largest[:, ::-1].cumsum(axis=1)[:, ::-1]
    room = 1 / caps[:, None] - np.arange(largest.shape[1])
    ceilings = np.divide(rest, room, out=np.full_like(rest, np.inf), where=room > 1e-9)
    return np.maximum(ceilings.min(axis=1), 1e-20)
