from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from diction_gui.progress import Progress
from diction_gui.stats import context
from diction_gui.stats.context import ContextAxes, context_shares, count_contexts
from diction_gui.stats.shifts import level_sides, word_shifts
from diction_gui.stats.vectors import normalised


def test_contexts_stay_within_four_places_and_one_sentence(monkeypatch):
    monkeypatch.setattr(context, "_CHUNK", 37)
    monkeypatch.setattr(context, "_LONGEST_PART", 8)
    random = np.random.default_rng(0)
    streams = [(random.integers(9, size=size), random.random(size) < 0.1) for size in (300, 1, 50)]
    expected = np.zeros((9, 9), int)
    for words, opens in streams:
        for sentence in np.split(words, opens.nonzero()[0]):
            for (i, first), (j, second) in combinations(enumerate(sentence), 2):
                expected[first, second] += j - i <= 4
    rows, columns = np.array([7, 0, 3, 4]), np.array([3, 8, 1])
    counts = count_contexts(streams, rows, columns, 9)
    assert counts.toarray().tolist() == (expected + expected.T)[np.ix_(rows, columns)].tolist()


def test_vectors_are_those_of_a_full_svd():
    counts = np.random.default_rng(0).negative_binomial(0.3, 0.05, (100, 40))
    smoothed = counts.sum(axis=0) ** 0.75
    ratios = counts / counts.sum(axis=1, keepdims=True) / (smoothed / smoothed.sum())
    left, values, _ = np.linalg.svd(np.log(np.maximum(ratios, 1)))
    expected = normalised(left[:, :6] * np.sqrt(values[:6]))
    table, shares = sparse.csr_array(counts), context_shares(counts.sum(axis=0))
    vectors = ContextAxes.of(table, shares, 6, Progress()).vectors(table, shares)
    assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=1e-3)


def test_a_shift_is_free_of_noise_and_tested_by_dealing_the_blocks():
    random = np.random.default_rng(0)
    senses = np.zeros((3, 16, 400))
    senses[:, :, 0] = 1
    senses[0, 8:, :2] = 0.5, 0.75**0.5
    noise = random.normal(size=senses.shape) * np.array([0.03, 0.03, 0.06])[:, None, None]
    vectors = np.vstack([normalised(senses + noise), np.zeros((1, 16, 400))])
    measured, shift, q = word_shifts(vectors)
    assert measured.tolist() == [True, True, True, False]
    assert_allclose(shift, [0.5, 0, 0], atol=0.06)
    assert q[0] == pytest.approx(3 / 6435) and q[1:].min() > 0.05


def test_the_side_that_uses_a_word_more_is_thinned_to_the_other():
    blocks = [
        sparse.csr_array(np.array([[900, 300], [0, 100]] if n < 8 else [[100, 200], [500, 500]]))
        for n in range(16)
    ]
    level_sides(blocks, 0)
    assert_allclose(sum(blocks[:8]).toarray() / 8, [[225, 75], [0, 100]], rtol=0.1)
    assert_allclose(sum(blocks[8:]).toarray() / 8, [[100, 200], [50, 50]], rtol=0.1)
