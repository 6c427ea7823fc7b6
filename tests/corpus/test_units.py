"""Units against a naive twin: a unit is a list of places, each a text's row and a word's place in it."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from diction_gui.corpus import counting
from diction_gui.corpus.phrases import Phrases, PhraseStream
from diction_gui.corpus.units import Units
from diction_gui.progress import Progress
from diction_gui.spelling.settings import Spelling
from diction_gui.store.records import ONLY
from tests.methods.naive import babble, workspace_of


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    random = np.random.default_rng(0)
    files = {
        f"{name}.txt": babble(random, length) for name, length in zip("abcd", (1, 9, 20, 30), strict=True)
    }
    return Units.of(workspace_of(tmp_path_factory.mktemp("texts"), files).corpus)


def places(units):
    return [
        [
            (row, place)
            for row, starts, ends in units.stretches(unit)
            for start, end in zip(starts, ends, strict=True)
            for place in range(start, end)
        ]
        for unit in range(len(units))
    ]


def assert_holds(units, expected):
    assert places(units) == expected
    assert units.lengths.tolist() == [len(unit) for unit in expected]
    index = units.corpus.index
    words = [[index.words(row)[place] for row, place in unit] for unit in expected]
    assert [units.words(unit).tolist() for unit in range(len(units))] == words
    counts = [+Counter(dict(enumerate(row))) for row in units.counted(Progress()).counts.toarray().tolist()]
    assert counts == [Counter(each) for each in words]
    assert (units.columns(np.arange(index.width)) != units.counts).nnz == 0


@given(st.sets(st.integers(0, 60)), st.lists(st.integers(0, 2), min_size=4, max_size=4), st.integers(1, 7))
def test_narrowing_joining_and_cutting(texts, edges, labels, pieces):
    edges = np.array(sorted(edges)[: len(edges) // 2 * 2], np.int64)
    inside = {place for start, end in edges.reshape(-1, 2) for place in range(start, end)}
    every = [place for unit in places(texts) for place in unit]
    kept = {place for number, place in enumerate(every) if number in inside}

    joined = texts.joined(np.array(labels))
    whole = [[p for p in every if labels[p[0]] == label] for label in sorted(set(labels))]
    assert_holds(joined, whole)
    narrowed = joined.within(edges[::2], edges[1::2])
    expected = [unit for unit in ([p for p in unit if p in kept] for unit in whole) if unit]
    assert_holds(narrowed, expected)
    rest = ([p for p in unit if p not in kept] for unit in whole)
    assert_holds(joined.without(narrowed), [unit for unit in rest if unit])
    cuts = [(unit, min(pieces, len(unit))) for unit in expected]
    assert_holds(
        narrowed.cut(np.full(len(narrowed), pieces)),
        [unit[n * len(unit) // k : (n + 1) * len(unit) // k] for unit, k in cuts for n in range(k)],
    )


@pytest.mark.parametrize("short_run", [0, 10**6])
def test_short_and_long_excerpts_are_counted_alike(tmp_path, monkeypatch, short_run):
    monkeypatch.setattr(counting, "_SHORT_RUN", short_run)
    monkeypatch.setattr(counting, "_WORDS_AT_ONCE", 7)
    files = {
        "a.txt": "the deli-\ncacy of the colour and the delicacy of the color",
        "b.txt": "of the color of the sea. Of the sea and the sky",
        "c.txt": "la couleur de la mer et de l'air que je ne vois pas",
    }
    workspace = workspace_of(tmp_path, files)
    workspace.write({(Spelling, ONLY): Spelling(merges=("american",))}, Progress())
    whole = Units.of(workspace.corpus)
    assert len(workspace.corpus.index.places.by_shard) == 2 and workspace.corpus.index.changes
    assert len(set(workspace.corpus.index.find(["colour", "color"]))) == 1
    pieces = whole.cut(np.array([2, 3, 4]))
    assert_holds(pieces, places(pieces))
    pairs = Phrases(PhraseStream(whole, 2, Progress()), 2, Progress())
    totals = dict(
        zip(pairs.spell(np.arange(pairs.width)), pieces.count(pairs, Progress()).sum(axis=0), strict=True)
    )
    assert totals == {
        "and the": 2,
        "delicacy of": 2,
        "of the": 5,
        "the colour": 3,
        "the delicacy": 2,
        "the sea": 2,
    }


def test_sides_that_are_added_keep_their_counts(texts):
    first, second = texts.take(np.array([3, 0])), texts.take(np.array([2]))
    assert_holds(first + second, places(first) + places(second))
    assert (first + second).totals.tolist() == texts.counts[[0, 2, 3]].sum(axis=0).tolist()


@pytest.mark.parametrize(
    ("authors", "observations", "noun", "basis"),
    [
        (["Ann Lee", "Lee, Ann", "Tom Hay", "", "Anonymous"], 4, "author", "authors"),
        (["Ann Lee", "Lee, Ann", "Ann Lee", "Ann Lee", ""], 5, "work", "one author"),
        (["Ann Lee", "Lee, Ann", "", "", ""], 4, "author", "authors"),
        (["", "", "", "", ""], 5, "work", "no authors"),
    ],
)
def test_what_counts_once(tmp_path, authors, observations, noun, basis):
    files = {f"{name}.txt": f"the {name}" for name in ("oak", "elm", "ash", "yew", "fir")}
    rows = [f'{file},"{author}"' for file, author in zip(files, authors, strict=True)]
    corpus = workspace_of(tmp_path, files | {"metadata.csv": "\n".join(["file,author", *rows])}).corpus
    independence = Units.of(corpus).independent()
    assert (len(set(independence.numbers)), independence.noun, independence.basis) == (
        observations,
        noun,
        basis,
    )
