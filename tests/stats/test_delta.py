import numpy as np
import pytest
from scipy import sparse, stats
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist

from diction_gui.progress import Progress
from diction_gui.stats import delta
from diction_gui.stats.attribution import Candidates, candidate_distances, margins

METRICS = {"cosine": ("cosine", 1), "burrows": ("cityblock", 40)}


def scores(rows=30, columns=40, seed=0):
    return stats.zscore(np.random.default_rng(seed).random((rows, columns)), ddof=1).astype(np.float32)


def branches(linkage):
    return {frozenset(node.pre_order()) for node in hierarchy.to_tree(linkage, rd=True)[1]}


def test_z_scores_are_scipys_and_zero_for_a_word_that_never_varies():
    counts = np.random.default_rng(0).integers(9, size=(12, 5))
    lengths = np.arange(1, 13) * 30
    counts[:, 2] = lengths // 3
    frequencies = delta.relative_frequencies(sparse.csr_array(counts), lengths, np.array([4, 0, 2]))
    found = delta.Standard.of(frequencies).z_scores(frequencies)
    assert np.allclose(found[:, :2], stats.zscore(counts[:, [4, 0]] / lengths[:, None], ddof=1), atol=1e-5)
    assert not found[:, 2].any()


@pytest.mark.parametrize("distance", METRICS)
def test_distances_neighbours_and_tree_are_scipys(distance):
    rows, (metric, divisor) = scores(300), METRICS[distance]
    expected = cdist(rows, rows, metric) / divisor
    assert np.allclose(delta.deltas(rows, rows, distance), expected, atol=1e-5)
    asked = np.arange(299, 0, -1)
    neighbours, distances = delta.nearest_texts(rows, asked, 3, distance, Progress())
    assert (neighbours == expected.argsort(axis=1)[asked, 1:4]).all()
    assert np.allclose(distances, np.sort(expected)[asked, 1:4], atol=1e-5)
    condensed = pdist(rows, metric) / divisor
    linkage = hierarchy.linkage(np.sqrt(2 * condensed) if distance == "cosine" else condensed, "ward")
    tree = delta.text_dendrogram(rows, distance, Progress())
    assert branches(tree.linkage) == branches(linkage)
    assert np.allclose(tree.linkage[:, 2], linkage[:, 2], atol=1e-4)


@pytest.mark.parametrize("distance", METRICS)
def test_support_is_the_share_of_resampled_trees_with_the_branch(distance):
    rows = scores(14)
    rows[:5] += 2 * rows[0]
    tree, random = delta.text_dendrogram(rows, distance, Progress()), np.random.default_rng(3)
    random.integers(2**64, size=14, dtype=np.uint64)
    others = [
        branches(delta.text_dendrogram(rows[:, random.integers(40, size=40)], distance, Progress()).linkage)
        for _ in range(25)
    ]
    own = [frozenset(node.pre_order()) for node in hierarchy.to_tree(tree.linkage, rd=True)[1]]
    support = delta.branch_support(tree, rows, distance, 25, 3, Progress())
    assert support.tolist() == [np.mean([branch in other for other in others]) for branch in own]
    assert support.min() < 0.5 and support[own.index(frozenset(range(5)))] == 1


@pytest.mark.parametrize("count", [12, 90])
def test_the_map_is_that_of_the_singular_value_decomposition(count):
    rows = scores(count)
    left, values, right = np.linalg.svd(rows.astype(float))
    places, loadings, shares = delta.principal_components(rows)
    signs = np.sign((loadings * right[:2].T).sum(axis=0))
    assert np.allclose(places, left[:, :2] * values[:2] * signs, atol=1e-3)
    assert np.allclose(shares, values[:2] ** 2 / (values**2).sum(), atol=1e-5)
    assert (loadings.max(axis=0) > -loadings.min(axis=0)).all()


def test_trials_remove_the_author_or_the_whole_work():
    rows, authors = scores(12), np.array([0, 0, 0, 1, 1, 2, 2, 2, 3, 4, 4, 4])
    works, excerpts = np.array([0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]), scores(12, seed=1) + 2 * rows
    trials = Candidates(rows, authors, works).try_out(excerpts, np.arange(12), "cosine", Progress())

    def distances(text, kept):
        means = np.array([rows[kept & (authors == each)].mean(axis=0) for each in np.unique(authors[kept])])
        return candidate_distances(excerpts[[text]], means, "cosine")

    for text in range(12):
        absent, present = distances(text, authors != authors[text]), distances(text, works != works[text])
        assert trials.absent_margins[text] == pytest.approx(margins(absent)[0], abs=1e-5)
        if authors[text] == 3:
            assert np.isnan(trials.present_margins[text])
        else:
            assert trials.present_margins[text] == pytest.approx(margins(present)[0], abs=1e-5)
            assert trials.right[text] == (present.argmin() == authors[text])


@pytest.mark.parametrize("rows", [1, 6, 7])
def test_a_branch_is_marked_by_its_highest_medians(rows):
    values = np.random.default_rng(0).normal(size=(rows, 40))
    assert delta.marking_words(values, 5).tolist() == np.argsort(-np.median(values, axis=0))[:5].tolist()
