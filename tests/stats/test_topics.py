import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import digamma

from diction_gui.errors import CancelledError, UserError
from diction_gui.progress import Progress
from diction_gui.stats import lda
from diction_gui.stats.clusters import cluster_topics
from diction_gui.stats.lda import exp_digamma, lda_topics
from diction_gui.stats.spaces import texts_space
from diction_gui.stats.topics import default_topic_count

TOPICS, EACH = 8, 30
PLANTED = [set(range(topic * EACH, (topic + 1) * EACH)) for topic in range(TOPICS)]
YEARS = np.repeat(np.arange(1700.0, 1800), 6)


def planted_counts(seed=0, length=600, appetites=0.15):
    random = np.random.default_rng(seed)
    topic_words = np.kron(np.eye(TOPICS), np.ones(EACH)) * random.uniform(1, 3, TOPICS * EACH) + 0.02
    shares = random.gamma(np.broadcast_to(appetites, (len(YEARS), TOPICS)))
    rates = shares @ topic_words
    return random.poisson(length * rates / rates.sum(axis=1, keepdims=True))


def space_of(counts):
    return texts_space(sparse.csc_array(counts), counts.sum(axis=1))


def clusters(counts, count=TOPICS, seed=0, progress=None):
    return cluster_topics(space_of(counts), np.arange(counts.shape[1]), count, seed, progress or Progress())


def dirichlet(counts, count=TOPICS, seed=0, progress=None, years=None):
    words = np.arange(counts.shape[1])
    return lda_topics(sparse.csc_array(counts), words, count, seed, progress or Progress(), years)


def leading_sets(topics):
    return [set(topics.leading(topic, EACH)[0].tolist()) for topic in range(len(topics))]


either_model = pytest.mark.parametrize("fit", [clusters, dirichlet])


@either_model
@pytest.mark.parametrize("seed", range(5))
def test_planted_topics_are_recovered(fit, seed):
    assert sorted(leading_sets(fit(planted_counts(seed), seed=seed)), key=min) == PLANTED


@either_model
def test_the_seed_decides_the_result(fit):
    first, again, other = (fit(planted_counts(), 20, seed) for seed in (1, 1, 2))
    assert_array_equal(first.words, again.words)
    assert_array_equal(first.weights, again.weights)
    assert first.words.tolist() != other.words.tolist()


@either_model
def test_three_tiny_texts_give_as_many_topics_as_they_can(fit):
    topics = fit(np.array([[2, 1, 0, 0, 0, 0], [0, 0, 1, 1, 0, 0], [0, 0, 0, 0, 3, 0]]), 200)
    assert sorted(topics.leading(topic, 1)[0][0] // 2 for topic in range(len(topics))) == [0, 1, 2]
    assert np.isfinite(topics.weights).all()


@either_model
def test_one_topic_holds_every_word(fit):
    assert sorted(fit(planted_counts(), 1).words) == list(range(TOPICS * EACH))


@either_model
def test_refusals(fit):
    with pytest.raises(UserError, match="too little text for topics"):
        fit(planted_counts()[:1])
    with pytest.raises(UserError, match="at least one topic"):
        fit(planted_counts(), 0)


@either_model
def test_fitting_can_be_cancelled(fit):
    progress = Progress(lambda _, fraction: fraction > 0 and progress.cancel())
    with pytest.raises(CancelledError):
        fit(planted_counts(), progress=progress)


def test_a_word_between_two_clusters_belongs_to_both():
    counts = np.repeat([[9, 0, 0], [0, 9, 0], [0, 0, 9]], 40, axis=1)
    topics = clusters(np.c_[counts, [1, 1, 0]], 3)
    assert sorted(words[0] // 40 for words in topics.members() if 120 in words) == [0, 1]
    assert sum(0 in words for words in topics.members()) == 1


def test_cluster_weights_are_cosines_to_the_centre():
    counts = planted_counts()
    topics, vectors = clusters(counts), space_of(counts).vectors(range(TOPICS * EACH))
    for topic in range(TOPICS):
        words, weights = topics.leading(topic, 1000)
        centre = vectors[words].sum(axis=0)
        assert_allclose(weights, vectors[words] @ centre / np.linalg.norm(centre), atol=1e-5)
        assert (np.diff(weights) <= 0).all()


def test_in_noise_no_cluster_is_empty_or_swallows_the_words():
    topics = clusters(np.random.default_rng(0).poisson(2, (200, 1000)), 40)
    assert (len(topics), len(set(topics.words))) == (40, 1000)
    assert 0 < topics.sizes.min() <= topics.sizes.max() < 100


def test_lda_ranks_the_whole_vocabulary_under_the_given_ids():
    ids = np.arange(TOPICS * EACH)[::-1] + 1000
    topics = lda_topics(sparse.csc_array(planted_counts()), ids, TOPICS, 0, Progress())
    words, weights = topics.leading(3, 10_000)
    assert sorted(words) == sorted(ids)
    assert weights.sum() == pytest.approx(1)
    assert len({(word - 1000) // EACH for word in topics.members()[3]}) == 1


def test_no_lda_topic_dies_in_a_small_corpus():
    """A topic that is given no words is left with its prior, in which all words weigh the same."""
    topics = dirichlet(np.random.default_rng(0).poisson(0.1, (100, 3000)), 20)
    weights = topics.weights.reshape(20, -1)
    assert (weights[:, 0] > 10 * weights[:, -1]).all()


@pytest.mark.parametrize(("cells", "thin"), [(lda.DENSE_CELLS, 0), (0, 0), (0, 1.1)])
def test_a_pass_equals_the_textbook_update(cells, thin, monkeypatch):
    monkeypatch.setattr(lda, "_THIN", thin)
    monkeypatch.setattr(lda, "DENSE_CELLS", cells)
    random, counts = np.random.default_rng(0), planted_counts()
    gamma, lambda_ = random.gamma(2, 2, (len(counts), 4)), random.gamma(2, 2, (4, counts.shape[1]))
    phi = np.exp(digamma(gamma)[:, :, None] + digamma(lambda_) - digamma(lambda_.sum(axis=1))[:, None])
    assigned = counts[:, None, :] * phi / phi.sum(axis=1, keepdims=True)
    by_piece, by_word = lda._assign(lda._blocks(sparse.csr_array(counts)), gamma, lambda_, Progress())
    assert_allclose(by_piece, assigned.sum(axis=2), rtol=5e-5, atol=1e-6)
    assert_allclose(by_word, assigned.sum(axis=0), rtol=5e-5, atol=1e-6)


def test_a_topic_with_two_peaks_is_recovered_with_both():
    appetites = np.full((len(YEARS), TOPICS), 0.15)
    appetites[:, 0] = 0.02 + sum(2 * np.exp(-(((YEARS - war) / 5) ** 2)) for war in (1720, 1775))
    years = np.where(YEARS == 1750, np.nan, YEARS)
    counts = planted_counts(appetites=appetites)
    topics, every_year = dirichlet(counts, years=years), np.unique(YEARS)
    members = topics.members()[leading_sets(topics).index(PLANTED[0])]
    curve = np.convolve(counts[:, members].sum(axis=1).reshape(100, -1).sum(axis=1), np.ones(5), "same")
    for half, war in ((every_year < 1750, 1720), (every_year > 1750, 1775)):
        assert abs(every_year[half][curve[half].argmax()] - war) <= 2
        assert curve[half].max() > 4 * curve[abs(every_year - 1748) < 10].max()


def test_dates_settle_what_the_words_leave_open():
    """The last word is as common beside either theme, and also stands alone in short texts of one year."""
    early, late, lone = [20, 20, 0, 0, 2], [0, 0, 20, 20, 2], [0, 0, 0, 0, 2]
    counts = np.repeat([early, late, lone], 30, axis=0)
    for year, theme in ((1700, {0, 1}), (1800, {2, 3})):
        topics = dirichlet(counts, 2, years=np.repeat([1700.0, 1800, year], 30))
        home = np.argmax(topics.weights[topics.words == 4])
        assert set(topics.leading(home, 2)[0]) == theme


def test_topics_over_time_need_dates():
    with pytest.raises(UserError, match="two years"):
        dirichlet(planted_counts(), years=np.full(len(YEARS), np.nan))


def test_small_corpora_get_fewer_topics():
    sizes = [(5000, 2570, 73e6), (5000, 600, 60e6), (5000, 1500, 1.44e6), (40, 3, 900)]
    assert [default_topic_count("clusters", *size) for size in sizes] == [200, 120, 60, 2]
    assert [default_topic_count("lda", *size) for size in sizes] == [50, 50, 50, 2]


def test_weakly_related_words_do_not_join_every_topic():
    counts = sparse.csc_array(np.random.default_rng(0).poisson(1, (1500, 300)))
    topics = cluster_topics(texts_space(counts, counts.sum(axis=1)), range(300), 3, 0, Progress())
    assert topics.sizes.sum() < 1.3 * 300 and topics.weights.min() > 0


def test_exp_digamma_agrees_with_scipy():
    x = np.geomspace(0.005, 1e8, 500)
    assert exp_digamma(x) == pytest.approx(np.exp(digamma(x)), rel=2e-5, abs=0)
