"""Tells characters' and places' names from other words."""

import numpy as np
from scipy import sparse

from diction_gui.corpus.function_words import function_words
from diction_gui.corpus.units import Units
from diction_gui.index.index import column_sums, row_sums

# German gives every noun a capital. About half of a noun's uses follow one of these, and few of a name's.
_ENDINGS = ("", "e", "er", "es", "em", "en")
_GERMAN_DETERMINERS = [
    *"der die das des dem den im am zum zur vom beim ins ans aufs".split(),
    *(stem + ending for stem in "ein kein dies jen jed all welch solch".split() for ending in _ENDINGS),
]
# These count for a third, as lovers say "meine Amalia".
_GERMAN_POSSESSIVES = [
    stem + end for stem in "mein dein sein ihr unser unsr euer eur".split() for end in _ENDINGS
]
_MOST_DETERMINED = 0.15
_FEW_AUTHORS = 200  # among more, a name that three of them share is hardly ever a common word
_ALWAYS_CAPITALISED = ["i", "i'd", "i'll", "i'm", "i've", "i'le", "i'ld", "i'se", "ay", "aye", "nay", "alas"]


class Holdings:
    """How much of some words each author, or other holder of texts, has."""

    def __init__(self, texts: Units, counts: sparse.csr_array, holders: np.ndarray) -> None:
        """`counts` is texts × words, and `holders` numbers each text's holder."""
        adder = sparse.csr_array((np.ones(len(holders), counts.dtype), (holders, np.arange(len(holders)))))
        self._held = adder @ counts
        self._totals = column_sums(self._held)
        self._shares = np.bincount(holders, texts.lengths) / texts.size

    def mostly_one(self, times_her_share: float = 0) -> np.ndarray:
        """Which words have over half their uses in one holder, and so many times her share of all words."""
        held, found = self._held, np.zeros(len(self._totals), bool)
        cells = (held.data > (self._totals // 2).astype(held.dtype).take(held.indices)).nonzero()[0]
        words, holders = held.indices[cells], held.indptr.searchsorted(cells, "right") - 1
        found[words] = held.data[cells] > times_her_share * self._shares[holders] * self._totals[words]
        return found

    def mostly_three(self) -> np.ndarray:
        """Which words have over half their uses in three of a few holders, and three times their share."""
        if len(self._shares) > _FEW_AUTHORS:
            return np.zeros(len(self._totals), bool)
        held = self._held.toarray()
        three = held.argsort(axis=0, kind="stable")[-3:]
        theirs = np.take_along_axis(held, three, axis=0).sum(axis=0)
        return theirs > np.maximum(0.5, 3 * self._shares[three].sum(axis=0)) * self._totals


def author_numbers(texts: Units) -> np.ndarray:
    """A work without an author has one of its own."""
    authors = texts.independent()
    return np.zeros_like(authors.numbers) if authors.basis == "one author" else authors.numbers


def are_names(
    texts: Units, words: np.ndarray, by_author: Holdings, asked: np.ndarray | bool = True
) -> np.ndarray:
    """Which words are capitalised in over 90% of their uses, over half of which are one author's?

    Novelists share their Marys and Toms, so among few authors three may stand for one. Only the texts that
    hold a word `asked` about are read.
    """
    possible = asked & (by_author.mostly_one() | by_author.mostly_three())
    possible &= ~np.isin(words, texts.corpus.index.find(_ALWAYS_CAPITALISED))
    if not possible.any():
        return possible
    possible &= ~np.isin(words, function_words(texts))  # such as "Oh" and "Yes"
    using = texts.take(texts.has_text & (row_sums(texts.matrix(words[possible])) > 0))
    capitalised = np.zeros(len(texts.totals), np.int64)
    for unit in range(len(using)):
        np.add.at(capitalised, using.words(unit)[using.capitalised(unit)], 1)
    return possible & ((capitalised > 0.9 * using.totals) & ~_german_nouns(using))[words]


def _german_nouns(texts: Units) -> np.ndarray:
    index = texts.corpus.index
    german = texts.take(texts.has_text & (np.array(index.languages)[texts.rows] == "de"))
    weights, determined = np.zeros(index.width + 1), np.zeros(index.width)
    weights[index.find(_GERMAN_DETERMINERS)], weights[index.find(_GERMAN_POSSESSIVES)] = 1, 1 / 3
    for unit in range(len(german)):
        words, opens = german.stream(unit)
        np.add.at(determined, words[1:], weights[words[:-1]] * ~opens[1:])
    return determined > _MOST_DETERMINED * texts.totals
