"""The best passages, and the concordance's order, narrowing and related forms."""

import math
import textwrap
from collections import Counter

import numpy as np
import pytest

from diction_gui.corpus.scope import Scope
from diction_gui.errors import UserError
from diction_gui.methods import passages
from diction_gui.methods.concordance import Concordance
from diction_gui.methods.passages import Passages
from diction_gui.methods.related_forms import RelatedForms
from diction_gui.methods.searching import ComparedSide
from diction_gui.stats.density import window_scores
from diction_gui.workspace.workspace import Workspace
from tests.methods.naive import VERSE, ask, column, read_texts, records, words, workspace_of

SEA = ("ship", "sail", "mast", "anchor", "harbour", "tide")
DULL = (
    "It was late in the day when the family came to the table, and they talked for a time of the price of "
    "corn and of the state of the roads, as they had done on the day before it."
)
VARIED = (
    "When the tide had turned, the ship drew up her anchor and stood out of the harbour, with a sail on "
    "each mast, and Mr. Gray watched her until it was dark. He thought it a fine thing."
)
REPETITIVE = (
    "He had a ship, and she had a ship, and the ship of the one was as like the ship of the other as a "
    "ship can be to a ship."
)
STANZA = (
    "The tide is high, the anchor weighed,\nThe ship has left the harbour's shade;\n"
    "And every sail on every mast\nIs swelling in the western blast."
)
LISTS = {
    "contents": "\n".join(
        f"Chap. {n}. Of the {word} and of the {SEA[n - 2]}. Page {9 * n}" for n, word in enumerate(SEA, 1)
    ),
    "index": "\n".join(f"{word.title()}, the use of it, 12, 40; see {SEA[0]}, ii. 7" for word in sorted(SEA)),
    "names": "\n".join(f"The Rev. Mr. John {word.title()}, of Bath" for word in SEA),
    "headings": "\n".join(f"An account of the {word} and of its use." for word in SEA),
    "catalogue": "Ship, sail, mast, anchor, rope, harbour, tide, oar, keel, ship, pump, sail, mast.",
    "argument": "The ship sails—The anchor is lost—A mast falls—The tide turns—We make sail—The harbour.",
}


def amid(*paragraphs, gap="\n\n"):
    dull = gap.join([DULL] * 5)
    return gap.join([dull, *(part for each in paragraphs for part in (each, dull))])


def best(folder, texts, **settings):
    return ask(workspace_of(folder, texts), Passages(**{"words": SEA} | settings))


def test_scores_are_those_of_the_formula():
    random = np.random.default_rng(0)
    windows, used, weights = random.integers(0, 6, 90), random.integers(0, 9, 90), random.random(9)
    expected = [
        sum(weights[word] * math.sqrt(n) for word, n in Counter(used[windows == at]).items())
        for at in range(7)
    ]
    np.testing.assert_allclose(window_scores(windows, used, weights, 7), expected)


@pytest.mark.parametrize("layout", ["blank lines", "a line each", "wrapped", "wrapped for Windows"])
def test_the_varied_paragraph_comes_whole_and_before_the_repetitive_one(tmp_path, layout):
    text = amid(REPETITIVE, VARIED, gap="\n" if layout == "a line each" else "\n\n")
    if layout.startswith("wrapped"):
        text = "\n".join(textwrap.fill(line, 70) for line in text.split("\n"))
    answer = best(tmp_path, {"a.txt": text.replace("\n", "\r\n") if "Windows" in layout else text})
    assert column(answer, "text") == [VARIED, REPETITIVE]
    assert list(records(answer)[0]) == ["file", "author", "title", "year", "place", "score", "text"]
    lit = [VARIED[start:end] for start, end in answer.table.passages[0].marks]
    assert lit == ["tide", "ship", "anchor", "harbour", "sail", "mast"]


def test_a_text_without_paragraphs_gives_sentences_and_one_without_stops_a_stretch(tmp_path):
    assert column(best(tmp_path / "a", {"a.txt": amid(VARIED, gap=" ")}), "text")[0] in VARIED
    (text,) = column(best(tmp_path / "b", {"a.txt": " ".join(words(amid(VARIED)))}, top=1), "text")
    assert set(SEA) <= set(text.split()) and len(text.split()) < 200


def test_verse_keeps_its_lines_and_a_speech_its_speaker(tmp_path):
    speech = "BOATSWAIN.\nGet the anchor up and sail, for the tide will not wait."
    assert column(best(tmp_path, {"a.txt": amid(STANZA, speech)}), "text") == [STANZA, speech]


def test_a_word_divided_at_a_line_end_is_quoted_whole(tmp_path):
    text = amid("The old har-\nbour was full.", "It is a good harbour.")
    assert "The old harbour was full." in column(best(tmp_path, {"a.txt": text}), "text")


@pytest.mark.parametrize("kind", LISTS)
def test_lists_are_passed_over(tmp_path, kind):
    assert column(best(tmp_path, {"a.txt": amid(LISTS[kind], REPETITIVE)}), "text") == [REPETITIVE]


def test_authors_take_turns_and_a_reprint_is_left_out(tmp_path):
    others = [
        "They say that a ship will sail from the harbour as soon as her mast is mended and the tide serves.",
        "No anchor could hold a ship against that tide, and so we had to sail for some other harbour.",
    ]
    texts = {
        "a.txt": amid(VARIED, others[0]),
        "b.txt": amid(others[1].replace("ship", "boat")),
        "c.txt": amid(VARIED.replace("mast", "pole")),
        "metadata.csv": "file,author\na.txt,Ames\nb.txt,Bell\nc.txt,Cole",
    }
    answer = best(tmp_path, texts)
    assert column(answer, "author") == ["Ames", "Bell", "Ames"]
    assert column(answer, "score") == sorted(column(answer, "score"), reverse=True)


def test_near_asks_for_both_and_phrases_are_lit_whole(tmp_path):
    texts = {"a.txt": amid(VARIED, REPETITIVE)}
    assert column(best(tmp_path / "a", texts, near="other"), "text") == [REPETITIVE]
    (passage,) = best(tmp_path / "b", texts, words="the harbour").table.passages
    assert [passage.text[slice(*mark)] for mark in passage.marks] == ["the harbour"]
    with pytest.raises(UserError, match="both"):
        best(tmp_path / "c", texts, words="anchor", near="other")


def test_a_large_corpus_is_searched_in_its_most_promising_texts(library, monkeypatch):
    workspace = Workspace.of([library])
    monkeypatch.setattr(passages, "_MOST_WORK", 100_000)
    quick, thorough = (ask(workspace, Passages(words=SEA, top=2, thorough=each)) for each in (False, True))
    assert "most promising" in quick.notes[0] and "most promising" in str(quick.procedure)
    assert not thorough.notes and sum(column(thorough, "score")) >= sum(column(quick, "score"))


def test_short_texts_that_cannot_hold_a_better_passage_are_not_searched(tmp_path, monkeypatch):
    random, sought = np.random.default_rng(0), ("rose", "lily", "thorn")
    plain = ["we", "saw", "a", "fair", "and", "it", "was", "there", "by", "us"]
    texts = {f"{n}.txt": " ".join(random.choice([*sought, *plain * 4], 30)) + "." for n in range(80)}
    workspace, request, searched = workspace_of(tmp_path, texts), Passages(words=sought, top=5), []
    windows = passages._WindowSearch.windows
    monkeypatch.setattr(
        passages._WindowSearch, "windows", lambda self, unit: searched.append(unit) or windows(self, unit)
    )
    quick = column(request.compute(workspace.work()), "score")
    assert len(searched) < 20
    monkeypatch.setattr(passages._WindowSearch, "ceilings", np.full(80, np.inf))
    assert quick == column(request.compute(workspace.work()), "score")


def test_a_speaker_s_passages_are_his_own(corpora):
    workspace = Workspace.of([next((corpora / "literature/shakespeare").glob("*amlet*"))])
    request = Passages(words="sleep, die, dream*, death", scope=Scope.of("speaker", "Hamlet"), top=1)
    (row,) = records(ask(workspace, request))
    assert row["place"].startswith("3.1.6") and "To die, to sleep" in row["text"]


@pytest.fixture(scope="module")
def shelf(library):
    return Workspace.of([library])


def test_lines_by_authors_in_turn_are_all_the_lines(shelf):
    by_year, in_turn = (
        records(ask(shelf, Concordance(query="army", sort=each))) for each in ("year", "authors")
    )
    assert sorted(map(str, by_year)) == sorted(map(str, in_turn))
    authors = {row["author"] for row in by_year}
    assert {row["author"] for row in in_turn[: len(authors)]} == authors
    sampled = column(ask(shelf, Concordance(query="army", sort="authors", sample=30)), "author")
    assert set(sampled[: len(set(sampled))]) == set(sampled)


@pytest.mark.parametrize(("other", "within"), [("ship", 1), ("ship", 6), ("army", 3)])
def test_lines_near_a_word_are_those_of_a_plain_search(shelf, library, other, within):
    expected = Counter()
    for name, text in read_texts(library).items():
        every = words(text)
        expected[name] = sum(
            word == "army" and other in every[max(0, at - within) : at] + every[at + 1 : at + within + 1]
            for at, word in enumerate(every)
        )
    assert (
        Counter(column(ask(shelf, Concordance(query="army", near=other, within=within)), "file")) == +expected
    )


def test_the_two_sides_of_a_comparison_share_out_the_lines(shelf):
    target, reference = (
        column(
            ask(shelf, Concordance(query="army", side=ComparedSide("", VERSE, Scope(), False, False, each))),
            "file",
        )
        for each in (True, False)
    )
    assert {name[:5] for name in target} == {"verse"} and {name[:5] for name in reference} == {"prose"}
    assert len(target + reference) == len(ask(shelf, Concordance(query="army")).table)


def test_related_forms(tmp_path):
    text = f"{DULL} Emma loved the thing. Emma's love was loving, and Emma’s ladies loved a lady. {DULL}"
    work = workspace_of(tmp_path, {"a.txt": text}).work()
    found = {
        word: work.get(RelatedForms(scope=Scope(), entries=(word,)))
        for word in ("Emma", "love", "ladies", "the")
    }
    assert found == {
        "Emma": [("emma's", 2)],
        "love": [("loved", 2), ("loving", 1)],
        "ladies": [("lady", 1)],
        "the": [],
    }
