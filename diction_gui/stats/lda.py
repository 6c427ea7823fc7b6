"""Latent Dirichlet allocation, and topics over time: the same model with a prior that follows the years."""

from typing import Any

import numpy as np
from scipy import sparse

from diction_gui.errors import UserError
from diction_gui.progress import Progress
from diction_gui.stats.clusters import cluster_topics
from diction_gui.stats.spaces import Words, texts_space
from diction_gui.stats.topics import TopicWeights
from diction_gui.stats.vectors import DENSE_CELLS, largest, row_blocks

_ACTIVITY = "Fitting topics"
_MEMBERS = 25
_SEEDING_WORDS = 5000
_GENTLE_PASSES, _MOST_PASSES = 40, 200
_SETTLED = 0.001  # the fit ends when a pass moves less than this share of the words between topics
_DATE_WEIGHT = 0.1  # a piece's date counts for as much as this share of its words
_SMOOTHING = 0.02  # the standard deviation of the curves' kernel, as a share of the span of years
_THIN = 0.02  # below this share of cells, as in short poems, a dense product is mostly waste
_TINY = 1e-12  # keeps the product of two float32 weights above zero


def lda_topics(
    counts: sparse.sparray,
    words: Words,
    count: int,
    seed: int,
    progress: Progress,
    years: np.ndarray | None = None,
) -> TopicWeights:
    """LDA by variational Bayes (Blei, Ng and Jordan 2003). Column j of `counts` is `words[j]`.

    A use of word w in piece d goes to topic k in proportion to exp(E ln θ_dk + E ln β_kw), and both
    Dirichlet priors are 1/K. A word's weight is its probability in the topic. The largest topic comes first.

    With the pieces' `years` (NaN if undated) this is topics over time. A topic's curve is its share of each
    year's words, smoothed by a Gaussian kernel, and the prior of θ_dk gains 0.1 × the piece's length × the
    curve at its year. So, unlike the Beta curve of Wang and McCallum (2006), it can have any shape.
    """
    calendar = None if years is None else _Calendar(years)
    counts = sparse.csr_array(counts, dtype=np.float32)
    lengths = counts.sum(axis=1)[:, None]
    topic_words = _first_guess(counts, count, seed, progress)
    prior = 1 / len(topic_words)
    piece_topics = np.repeat(lengths * prior, len(topic_words), axis=1)
    blocks = _blocks(counts)
    for done in range(_MOST_PASSES):
        progress.report(_ACTIVITY, (done / _MOST_PASSES) ** 0.5)
        before, gamma, lambda_ = topic_words, piece_topics + prior, topic_words + prior
        if done < _GENTLE_PASSES:
            # Under small priors a count that nears zero never recovers. The words' prior grows only in
            # proportion to the corpus, since more would starve whole topics in a small one.
            gamma += 1
            lambda_ += 0.01 * topic_words.mean()
        if calendar:
            gamma += _DATE_WEIGHT * lengths * calendar.expected(piece_topics)
        piece_topics, topic_words = _assign(blocks, gamma, lambda_, progress)
        if done > _GENTLE_PASSES and np.abs(topic_words - before).sum() / 2 < _SETTLED * lengths.sum():
            break
    order = np.argsort(-topic_words.sum(axis=1), kind="stable")
    weights = topic_words[order] + prior
    weights /= weights.sum(axis=1, keepdims=True)
    return TopicWeights.of([np.asarray(words)] * len(order), list(weights), _MEMBERS)


def _first_guess(counts: sparse.csr_array, count: int, seed: int, progress: Progress) -> np.ndarray:
    """Each topic starts by favouring one cluster of words: from a random start, topics often fuse."""
    totals = counts.sum(axis=0)
    space = texts_space(counts, counts.sum(axis=1))
    clusters = cluster_topics(space, largest(totals, _SEEDING_WORDS), count, seed, progress).members()
    topic_words = np.tile(totals / len(clusters) + 1, (len(clusters), 1))
    for row, members in zip(topic_words, clusters, strict=True):
        row[members] += totals[members]
    return topic_words


def _blocks(counts: sparse.csr_array) -> list[tuple[slice, Any]]:
    """A few pieces at a time, kept dense if the whole is well filled and fits in memory."""
    is_thin = _is_thin(counts)
    is_dense = not is_thin and counts.shape[0] * counts.shape[1] <= DENSE_CELLS
    parts = row_blocks(counts.shape[0], 1024 if is_thin else 128)
    return [(part, counts[part].toarray() if is_dense else counts[part]) for part in parts]


def _is_thin(counts: Any) -> bool:
    return sparse.issparse(counts) and counts.nnz < _THIN * counts.shape[0] * counts.shape[1]


def _assign(
    blocks: list[tuple[slice, Any]], gamma: np.ndarray, lambda_: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """One pass: the expected counts of pieces × topics and topics × words, as matrix products."""
    theta, beta = _geometric_means(gamma), _geometric_means(lambda_)
    by_piece, by_word = np.empty_like(theta), np.zeros_like(beta)
    turned = np.ascontiguousarray(beta.T)
    for part, block in blocks:
        progress.check()
        if _is_thin(block):  # only the cells that have a count
            expected = np.einsum(
                "ik,ik->i",
                theta[part].repeat(np.diff(block.indptr), axis=0),
                turned.take(block.indices, axis=0),
            )
            ratios = sparse.csr_array((block.data / expected, block.indices, block.indptr), block.shape)
        else:
            ratios = theta[part] @ beta
            np.divide(block.toarray() if sparse.issparse(block) else block, ratios, out=ratios)
        by_piece[part] = ratios @ turned
        by_word += theta[part].T @ ratios
    return theta * by_piece, beta * by_word


def _geometric_means(dirichlets: np.ndarray) -> np.ndarray:
    """exp(E ln p) for the Dirichlet distribution in each row."""
    return np.maximum(exp_digamma(dirichlets) / exp_digamma(dirichlets.sum(axis=1, keepdims=True)), _TINY)


def exp_digamma(x: np.ndarray) -> np.ndarray:
    """exp ψ(x) to five figures, sooner than SciPy: by the series for ψ(y + ½), three steps further on."""
    y = x + 2.5
    inverse_square = 1 / (y * y)
    series = inverse_square * (1 / 24 - 7 / 960 * inverse_square)
    return y * np.exp(series - 1 / x - 1 / (x + 1) - 1 / (x + 2))


class _Calendar:
    """Turns the topics of pieces into curves over the years that have pieces."""

    def __init__(self, years: np.ndarray) -> None:
        self.dated = ~np.isnan(years)
        known, self.places = np.unique(years[self.dated].astype(int), return_inverse=True)
        if len(known) < 2:
            raise UserError("Topics over time need texts from at least two years. Date or add more texts.")
        gaps = (known[:, None] - known) / (_SMOOTHING * np.ptp(known))
        self.kernel = np.exp(-(gaps**2) / 2)

    def _curves(self, piece_topics: np.ndarray) -> np.ndarray:
        """Years × topics; each year's shares add up to 1."""
        yearly = np.zeros((len(self.kernel), piece_topics.shape[1]))
        np.add.at(yearly, self.places, piece_topics[self.dated].astype(np.float64))
        smooth = self.kernel @ yearly + _TINY
        return smooth / smooth.sum(axis=1, keepdims=True)

    def expected(self, piece_topics: np.ndarray) -> np.ndarray:
        """The topic shares that each piece's date suggests; an undated piece gets no hint."""
        shares = np.zeros_like(piece_topics)
        shares[self.dated] = self._curves(piece_topics)[self.places]
        return shares
