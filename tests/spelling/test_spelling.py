import json
import re
from collections import Counter as Tally
from dataclasses import asdict

import numpy as np
import pytest

from diction_gui.errors import CancelledError, UserError
from diction_gui.index.lexicon import commonest_english, english, is_english
from diction_gui.index.strings import Strings
from diction_gui.progress import Progress
from diction_gui.readers.document import SourceFile
from diction_gui.readers.read import read
from diction_gui.spelling.merges import merge
from diction_gui.spelling.repair import repair, repair_counts
from diction_gui.spelling.settings import MERGES, Spelling, read_rules
from tests.index import naive

LETTER = """
My dear sister, I should have sent you some account of these last days, but she who keeps the house said
that the post does not leave before Monday. We must suppose that such a small place has its reasons. The
master is a person of good sense, and his son seems also to study with pleasure. I shall say no more at
present, since those who listen to us are always the first to speak.
"""
CLEAN = {
    "french": "Il faut que je fasse ce que font les fous, car la foi se fie au fond de son fils.",
    "latin": "Fuit in ea urbe fides, fama, fors; fide et fato fit ut filius fere sine fine sit in foro.",
    "german": "Sie war so fein, man fand in die Ferne fort; fie, fo, das Fest fing an, und er fiel um.",
    "greek": "ἐν τῇ πόλει οἱ σοφοὶ λόγους φιλοῦσι",
    "poem": "Fie, fo, the fay has fled the fen,\nAnd fame shall fail the sons of men.",
    "names": "Mr. Fome of Rufford wrote to Miss Effie Clifton that Fanny had left Stafford.",
    "early": "I haue giuen him fiue pounds, that he may liue as vve all doe, and loue his wife as he ought.",
    "money": "He paid 1s. 6d. on the 1st of May for the book in 8vo, and 5s. more for the 4to, in all 10l.",
    "slips": LETTER * 40 + "It was fuch a day as fome remember.",
}


def long_s(text):
    return re.sub("s(?=[a-z])", "f", text)


def words_in(text):
    return re.findall(r"[\w']+", text.lower())


def words_of(index, text=0):
    return index.vocabulary.spell(index.words(text))


def counts_of(index, text=0):
    words, counts = index.row(text)
    return dict(zip(index.vocabulary.spell(words), counts.tolist(), strict=True))


@pytest.fixture
def index_of():
    return lambda *texts: naive.index_of(texts)


@pytest.fixture
def repaired(index_of):
    return lambda *texts, **settings: repair(index_of(*texts), Spelling(**settings), Progress())


def test_the_quick_views_of_the_lexicon_agree_with_it():
    assert commonest_english(50) == list(english())[:50]
    assert is_english(Strings.of(english())).all()
    assert not is_english(Strings.of(["fuch", "tbe", "zzzzzzzz", "delicacyes"])).any()


def test_a_damaged_text_is_restored_and_its_clean_neighbour_is_not_touched(repaired):
    index, repairs = repaired(long_s(LETTER), "The fame of the fight had spread, and fuch is fate.")
    assert words_of(index) == words_in(LETTER)
    assert counts_of(index) == Tally(words_in(LETTER))
    assert words_of(index, 1) == words_in("The fame of the fight had spread, and fuch is fate.")
    wrong = np.mean(np.array(words_in(LETTER)) != words_in(long_s(LETTER)))
    assert repairs.damage.tolist() == pytest.approx([wrong, 0])


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("It confufes opt1cal charader.", "It confuses optical character."),
        ("The fubjed was ref0lved by the Dodor.", "The subject was resolved by the Doctor."),
        ("At the fame time he won fame and fortune.", "At the same time he won fame and fortune."),
        ("They fet fail, and did not fail to write.", "They set sail, and did not fail to write."),
        (
            "We loft fight of them, and had to fight for it.",
            "We lost sight of them, and had to fight for it.",
        ),
        (
            "It was fold by auction, with the fheep of the fold.",
            "It was sold by auction, with the sheep of the fold.",
        ),
        ("Mifs Wefton blefs'd the foldier's horfe.", "Miss Weston bless'd the soldier's horse."),
        ("Fanny Rufford wrote on the 1st of May: LEFT. Fame!", None),
        ("They chufe to fhew publick mufick.", "They chuse to shew publick musick."),
    ],
)
def test_sentences_in_a_damaged_text(repaired, read, printed):
    index, _ = repaired(long_s(LETTER) + read)
    assert words_of(index) == words_in(LETTER + (printed or read))


def test_other_confusions_are_found_without_the_long_s(repaired):
    index, _ = repaired(LETTER + LETTER.replace("th", "tb"))
    assert words_of(index) == words_in(LETTER * 2)


def test_a_name_is_settled_by_its_intact_uses(repaired):
    names = "Then Mr. Quafby came. " * 18 + "Then Mr. Quasby came. " * 2 + "Then Mr. Sandford left. " * 60
    counts = counts_of(repaired(long_s(LETTER) * 9 + LETTER + names)[0])
    assert (counts["quasby"], counts["sandford"]) == (20, 60)


@pytest.mark.parametrize("name", CLEAN)
def test_clean_texts_are_left_alone(index_of, repaired, name):
    index = index_of(CLEAN[name])
    result, repairs = repair(index, Spelling(), Progress())
    assert result is index
    assert (len(repairs.changes), repairs.damage.tolist(), repairs.places("a", "b")) == (0, [0], {})
    assert words_of(repaired(CLEAN[name], long_s(LETTER))[0]) == words_of(index)


def test_a_corpus_without_words(repaired):
    assert repaired("1750 …")[1].damage.tolist() == [0]


def test_changes_are_counted_and_lead_to_their_places(repaired):
    first = "A deli-\ncate hand wrote: " + long_s(LETTER) + "It was fuch."
    index, repairs = repaired(first, LETTER, long_s(LETTER))
    changes = repairs.changes
    assert (changes.read[0], changes.repaired[0], changes.counts[0], changes.texts[0]) == (
        "fuch",
        "such",
        3,
        2,
    )
    assert changes.read[1:] == sorted(changes.read[1:])
    places = repairs.places("fuch", "such")
    expected = {
        text: [at for at, word in enumerate(words_of(index, text)) if word == "such"] for text in (0, 2)
    }
    assert words_of(index)[1] == "delicate"
    assert {text: found.tolist() for text, found in places.items()} == expected


def test_the_order_of_texts_plays_no_part(repaired):
    texts = [
        long_s(LETTER + "They set sail at the same time."),
        LETTER,
        long_s(LETTER[90:] + "I lost sight."),
    ]
    forward, backward = repaired(*texts), repaired(*texts[::-1])
    assert [words_of(forward[0], n) for n in (0, 1, 2)] == [words_of(backward[0], n) for n in (2, 1, 0)]
    assert forward[1].changes.read == backward[1].changes.read


def test_a_rejected_change_is_not_made(repaired):
    index, repairs = repaired(long_s(LETTER), rejected=(("fuch", "such"), ("absent", "words")))
    assert words_of(index) == words_in(LETTER.replace("such", "fuch"))
    assert "fuch" not in repairs.changes.read


def test_rules_apply_in_every_text_and_override_the_repair(repaired):
    rules = (("teh", "the"), ("fuch", "much"), ("sister", "aunt"), ("absent", "word"))
    index, repairs = repaired(long_s(LETTER), "Teh end", {"teh": 4, "the": 1}, rules=rules)
    assert words_of(index) == words_in(LETTER.replace("such", "much").replace("sister", "aunt"))
    assert (words_of(index, 1), counts_of(index, 2)) == (["the", "end"], {"the": 5})
    assert (repairs.changes.read[0], repairs.changes.counts[0], repairs.changes.texts[0]) == ("teh", 5, 2)
    assert list(repairs.places("teh", "the")) == [1]


def test_with_repair_off_only_the_rules_apply(repaired):
    index, _ = repaired(long_s(LETTER), repair=False, rules=(("fuch", "such"),))
    assert words_of(index) == words_in(long_s(LETTER).replace("fuch", "such"))


def test_repair_can_be_cancelled(index_of):
    progress = Progress()
    progress.cancel()
    with pytest.raises(CancelledError):
        repair(index_of(long_s(LETTER)), Spelling(), progress)


def damaged_counts():
    """A tenth of each word escapes damage. So 90 of the 120 "fame" stand for "same"."""
    return Tally(words_in(long_s(LETTER) * 90 + LETTER * 10)) + Tally(fame=120, same=10)


def test_counts_are_shared_between_two_real_words(repaired):
    index, repairs = repaired(damaged_counts())
    counts = counts_of(index)
    assert (counts["such"], counts["of"], "fuch" in counts) == (100, 200, False)
    assert counts["same"] + counts["fame"] == 130
    assert 10 <= counts["fame"] <= 45
    assert repairs.changes.counts.sum() == pytest.approx(repairs.damage[0] * index.lengths[0])


def test_an_ngram_table_is_repaired_year_by_year():
    years = [damaged_counts() + Tally(fubfequent=3), Tally(words_in(LETTER * 50)) + Tally(fame=7, fuch=1)]
    words = sorted(years[0] | years[1])
    table = np.array([[year[word] for word in words] for year in years]) * 10**9
    spellings, counts = repair_counts(words, table)
    early = dict(zip(spellings, counts[0] // 10**9, strict=True))
    assert spellings == [*words, "subsequent"]
    assert (early["such"], early["fuch"], early["subsequent"]) == (100, 0, 3)
    assert counts[1].tolist() == [*table[1], 0]
    assert counts.sum(axis=1).tolist() == table.sum(axis=1).tolist()


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        (
            "elisions",
            "lov'd heav'n o'er cry'd shou'd heav'n's tho'",
            "loved heaven over cried should heaven's though",
        ),
        ("elisions", "he'd we'd fox's is't o'clock qu'en ma'am ladies'", None),
        ("early-modern", "vpon loue vniuersal vvhich iudge lou'd", "upon love universal which judge lov'd"),
        ("early-modern", "value queen shou'd lui vie iambic", None),
        ("period", "publick compleat shew errour intire joyn", "public complete show error entire join"),
        ("period", "trick honour meat insure hence boy Garrick", None),
        ("american", "honor colored center traveled realize", "honour coloured centre travelled realise"),
        ("american", "for morning timber letter prize error filed", None),
        ("lemmas", "walked children was eyes", "walk child be eye"),
        ("lemmas", "news founded worse it's " + "Banks " * 5, None),
    ],
)
def test_merges(index_of, kind, text, expected):
    merged, _ = merge(index_of(text), Spelling(merges=(kind,)), Progress())
    assert words_of(merged) == words_in((expected or text).removesuffix("'"))


def test_merges_follow_one_another_and_a_word_shows_its_forms(index_of):
    index = index_of("Lou'd lov'd loved loved loue, and hate", {"love": 9})
    merged, merged_forms = merge(index, Spelling(merges=tuple(MERGES)), Progress())
    forms = merged_forms.of(merged.find(["lou'd"])[0])
    assert forms == [("love", 9), ("loved", 2), ("lou'd", 1), ("loue", 1), ("lov'd", 1)]
    assert counts_of(merged) == {"love": 5, "and": 1, "hate": 1}
    assert (merged.merges[merged.merges] == merged.merges).all()
    assert merge(index, Spelling(), Progress())[0] is index
    assert merged_forms.of(index.find(["hate"])[0]) == []


def test_her_own_variants_override_chain_and_may_run_in_a_circle(index_of):
    variants = (("honour", "honor"), ("color", "color"), ("a", "b"), ("b", "c"), ("x", "y"), ("y", "x"))
    merged, _ = merge(
        index_of("honor honour color a b x y"), Spelling(merges=("american",), variants=variants), Progress()
    )
    assert words_of(merged) == ["honor", "honor", "color", "c", "c", "x", "x"]
    assert (merged.merges[merged.merges] == merged.merges).all()


def test_settings_survive_json_and_refuse_an_unknown_merge():
    spelling = Spelling(False, (("a", "b"),), (("c", "d"),), ("lemmas",), (("e", "f"),))
    assert Spelling(**json.loads(json.dumps(asdict(spelling)))) == spelling
    with pytest.raises(UserError, match=r"“stems”.*lemmas"):
        Spelling(merges=("stems",))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rules.csv", "As read,As repaired,count\nTbe,the,4\n\nlou’d,lov'd,1\n"),
        ("rules.tsv", "tbe\tthe\nlou'd\tlov'd\ntbe\tthe\n"),
        ("rules.csv", "My list of corrections,\n,\nas repaired,as read\nthe,tbe\nlov'd,lou'd\n"),
        ("rules.txt", "# mine\ntbe the\nlou'd -> lov'd\n"),
    ],
)
def test_rules_are_read(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_rules(tmp_path / name) == (("tbe", "the"), ("lou'd", "lov'd"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("tbe,the\nalone\n", "Row 2 needs two words"),
        ("tbe,the\nofthe,of the\n", "row 2, “of the” is not one word"),
        ("tbe,the\n1750,year\n", "“1750” is not one word"),
        ("tbe,the\ntbe,tube\n", "both “the” and “tube”"),
        ("", "rules.csv"),
    ],
)
def test_bad_rules_are_explained(tmp_path, content, message):
    (tmp_path / "rules.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        read_rules(tmp_path / "rules.csv")


def novels_in(corpora):
    paths = sorted((corpora / "formats" / "eltec-eng").rglob("*.xml"))
    return [read(SourceFile(str(path), path.name))[0].text.decode() for path in paths]


def test_the_real_clean_corpora_are_unchanged(corpora, index_of):
    volumes = [path.read_text(encoding="utf-8") for path in (corpora / "ecco-tcp").rglob("*.txt")]
    index = index_of(*volumes, *novels_in(corpora))
    assert len(index.places) == 2387 + 33
    assert repair(index, Spelling(), Progress())[0] is index


@pytest.mark.parametrize("kind", ["volumes", "novels"])
def test_few_words_of_real_texts_stay_wrong(corpora, index_of, repaired, kind):
    paths = sorted((corpora / "ecco-tcp").rglob("*.txt"))[12::48]
    texts = (
        novels_in(corpora)[1::6] if kind == "novels" else [path.read_text(encoding="utf-8") for path in paths]
    )
    chance = np.random.default_rng(0)
    index, _ = repaired(
        *(re.sub("s(?=[a-z])", lambda _: "sf"[chance.random() < 0.9], text) for text in texts)
    )
    clean = index_of(*texts)
    right = np.append(index.vocabulary.find(clean.vocabulary.folded.tolist()), -1)
    wrong = sum((right[clean.token_words(n)] != index.token_words(n)).sum() for n in range(len(texts)))
    assert wrong / clean.lengths.sum() <= 0.0025
