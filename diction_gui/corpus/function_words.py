"""The words that carry grammar rather than subject, in each text's language."""

import re

import numpy as np

from diction_gui.corpus.units import Units, once_per_units
from diction_gui.index.index import Index
from diction_gui.index.scan import split_words
from diction_gui.index.word_rules import rule_for
from diction_gui.resources import bundled

# The lists of stopwordsiso, which serve the other languages, hold content words too, but few common ones.
_OWN_LISTS = {"en": ("en",), "enm": ("en", "enm"), "sco": ("en", "sco"), "la": ("la",), "grc": ("grc",)}
COMMONEST = 500
_JAPANESE_ENDING = re.compile("[ぁ-ゖ]{1,3}")  # ICU parts a verb from its endings, which no list holds


@once_per_units
def languages_of(texts: Units) -> dict[str, np.ndarray]:
    """A mask of units for each language that is known, that with the most words first."""
    languages = np.array(texts.corpus.index.languages)[texts.rows]
    masks = {language: languages == language for language in sorted(set(languages.tolist()) - {""})}
    return dict(sorted(masks.items(), key=lambda item: -texts.lengths[item[1]].sum()))


def has_own_list(language: str) -> bool:
    return language in _OWN_LISTS


def has_list(language: str) -> bool:
    import stopwordsiso

    return has_own_list(language) or stopwordsiso.has_lang(language)


@once_per_units
def function_words(texts: Units) -> np.ndarray:
    """Those that most of their uses owe to a language in which they are function words.

    So German's `war` and `die` stay among mostly English texts, and a stray text decides nothing.
    """
    uses, as_function_word = np.zeros((2, texts.corpus.index.width), np.int64)
    for language, mask in languages_of(texts).items():
        totals = texts.totals if mask.all() else texts.take(mask).totals
        words = function_words_of(language, texts.corpus.index, totals)
        uses += totals
        as_function_word[words] += totals[words]
    return (2 * as_function_word > uses).nonzero()[0]


def function_words_of(language: str, index: Index, totals: np.ndarray) -> np.ndarray:
    """`totals` counts each word in the texts of that language."""
    if has_own_list(language):
        paths = (bundled(f"resources/function-words/{name}.txt") for name in _OWN_LISTS[language])
        return _found(index, split_words(" ".join(path.read_text(encoding="utf-8") for path in paths)))
    if not has_list(language):
        return np.zeros(0, np.intp)
    import stopwordsiso

    commonest = index.vocabulary.commonest(totals, COMMONEST)
    listed = np.intersect1d(_found(index, list(stopwordsiso.stopwords(language))), commonest)
    endings = filter(_JAPANESE_ENDING.fullmatch, index.vocabulary.spell(commonest))
    return np.union1d(listed, _found(index, [*(f"{word}'" for word in rule_for(language).elided), *endings]))


def _found(index: Index, spellings: list[str]) -> np.ndarray:
    words = index.find(spellings)
    return np.unique(words[words >= 0])
