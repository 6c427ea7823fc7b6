import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.cluster import hierarchy

from diction_gui.errors import CancelledError, UserError
from diction_gui.progress import Progress
from diction_gui.stats import spaces, vectors
from diction_gui.stats.spaces import texts_space
from diction_gui.stats.tree import ward_tree

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(RANDOM.gamma(0.5, 20, (30, 600)))


def grow(counts, progress=None):
    space = texts_space(sparse.csc_array(counts), counts.sum(axis=1))
    return ward_tree(space, np.arange(counts.shape[1]), progress or Progress())


def unit_vectors(counts):
    rows = (counts - np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()).T
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def branch_words(tree, node):
    return tree.words[tree.order[tree.start[node] : tree.start[node] + tree.size[node]]]


@pytest.fixture(params=["dense", "sparse", "thin"])
def tree(request, monkeypatch):
    monkeypatch.setattr(vectors, "WELL_FILLED", request.param == "thin")
    if request.param != "dense":
        monkeypatch.setattr(spaces, "DENSE_CELLS", 0)
    return grow(COUNTS)


def test_it_has_scipys_clusters_and_heights(tree):
    linkage = hierarchy.linkage(unit_vectors(COUNTS), "ward")
    nodes = hierarchy.to_tree(linkage, rd=True)[1]
    ours = {frozenset(branch_words(tree, node).tolist()): tree.height(node) for node in range(tree.root + 1)}
    assert ours == pytest.approx({frozenset(node.pre_order()): node.dist for node in nodes}, abs=1e-4)


@pytest.mark.parametrize("pieces", [3, 30])
def test_heights_hold_for_equal_and_nearly_equal_words(pieces):
    words = COUNTS[:pieces, :150] + 1
    counts = np.hstack([words, 3 * words, 1000 * words + RANDOM.integers(0, 9, words.shape)])
    expected = hierarchy.linkage(unit_vectors(counts), "ward")[:, 2]
    assert_allclose(grow(counts).linkage[:, 2], expected, atol=1e-4)


def test_layout(tree):
    assert tree.order.tolist() == hierarchy.leaves_list(tree.linkage).tolist()
    assert (tree.size[tree.root], tree.children(0)) == (600, ())
    for node in range(600, tree.root + 1):
        upper, lower = tree.children(node)
        assert branch_words(tree, node).tolist() == [*branch_words(tree, upper), *branch_words(tree, lower)]


def test_labels_are_the_words_nearest_the_centre(tree):
    vectors = unit_vectors(COUNTS)
    for node in range(tree.root + 1):
        words = branch_words(tree, node)
        nearness = vectors @ vectors[words].mean(axis=0)
        assert_allclose(
            nearness[tree.words[tree.labels[node, : len(words)]]],
            np.sort(nearness[words])[::-1][:5],
            atol=1e-6,
        )
        assert (tree.labels[node] == -1).sum() == max(0, 5 - len(words))


def test_it_opens_on_twenty_branches_or_all_leaves(tree):
    for root in range(599, tree.root + 1, 7):
        shown = tree.cut(root, 20)
        assert shown == sorted(shown, key=tree.start.__getitem__)
        assert len(shown) == min(20, tree.size[root])
        assert sum(tree.size[node] for node in shown) == tree.size[root]


def test_newick_quotes_words_and_follows_heights():
    tree = grow(np.array([[1, 2, 0, 0], [0, 0, 3, 0]]))
    assert tree.words.tolist() == [0, 1, 2]
    text, length = tree.newick(["o'er", "(b)", "c"]), r":([-+.e\d]+)"
    assert re.sub(length, "", text) == "('c',('o''er','(b)'));"
    height = 2 * np.sqrt(4 / 3)
    assert list(map(float, re.findall(length, text))) == pytest.approx([height, 0, 0, height], abs=1e-6)


def test_a_chain_deeper_than_pythons_stack():
    tree = grow(np.repeat([[1, 0], [0, 1]], 1500, axis=1))
    assert tree.newick(["w"] * 3000).count("(") == 2999


def test_too_little_text_and_too_many_words():
    with pytest.raises(UserError, match="too little text for a tree"):
        grow(COUNTS[:1])
    with pytest.raises(UserError, match="10,000 words"):
        grow(np.ones((2, 10_001), int))


def test_it_can_be_cancelled_midway():
    progress = Progress(lambda _, fraction: fraction > 0 and progress.cancel())
    with pytest.raises(CancelledError):
        grow(COUNTS, progress)
