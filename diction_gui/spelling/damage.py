"""Finds the damaged English texts, by looking for misread forms of the commonest English words."""

import re
from dataclasses import dataclass

import numpy as np

from diction_gui.index.index import Index
from diction_gui.index.lexicon import commonest_english, is_english
from diction_gui.index.mapped import column_sizes
from diction_gui.index.strings import Strings
from diction_gui.spelling.confusions import CONFUSIONS, PLAIN

_COMMON_WORDS = 1000
_LONG_S_WORDS = 4000  # more are tried for the long s, so that it is found in a sonnet
_LONGEST_PROBE = 8
_LEAST_ENGLISH = 0.3  # of a text's words are among the common ones, misread or not
_LEAST_EXPOSURE = 0.002  # of a text's words are taken to be open to any confusion, to rule it out early
_LEAST_RATE = 0.002
_UNSEEN_RATE = 0.0005  # is assumed for a plain confusion of which a damaged text shows no sign
_NEVER = 1e-30
_COINCIDENCE_RATE = 0.01  # fitted to Middle English, Scots, French and Italian
# An f that can be said (fome, wyfe) is in many real words, so it convinces only with one that cannot (fhe).
_UNSAYABLE = re.compile("f[^aeiouylrf]")
_LEAST_DOUBT = 0.02
_SIGNIFICANCE = 2e-3
_PLENTY = 200  # misread common words are more than anyone cites
_GLOSS_REACH = 5  # words
_STRETCHES = 10


@dataclass(frozen=True)
class Damage:
    texts: np.ndarray
    rates: np.ndarray  # those texts × confusions: the share of such letters that were misread
    proven: np.ndarray  # likewise: the text shows the confusion beyond doubt

    def chances(self, of_a_word: bool) -> np.ndarray:
        """The rates to reckon with. What is a word as it stands yields only to a proven confusion."""
        if of_a_word:
            return np.where(self.proven, self.rates, _NEVER)
        return np.maximum(self.rates, np.where(np.arange(len(CONFUSIONS)) < PLAIN, _UNSEEN_RATE, _NEVER))


def may_be_english(index: Index) -> np.ndarray:
    """A mask of the texts in English, or in no known language."""
    return np.isin(index.languages, ("en", ""))


def find_damage(index: Index, has_text: np.ndarray) -> Damage | None:
    """A confusion is proven if it spoils d different common words at a rate of at least 1/d², and d > 1.

    So a few slips in a long book prove nothing, and neither does one name or foreign word, however frequent.
    A text is damaged if, besides, d is more than its other strange words would yield by coincidence (Middle
    English has "fo", "fome" and "wyfe"), and the spoilt words are used rather than cited.
    """
    common = commonest_english(_LONG_S_WORDS)
    word, confusion, inner, misread = _probes(common)
    found = index.vocabulary.find(misread)
    if (found >= 0).sum() < 2:
        return None
    spelt = Strings.of(misread)
    usable = ~is_english(spelt) & ((spelt.ends - spelt.starts > 2) | (confusion == 0))
    usable &= (confusion == 0) | ~is_english(spelt.mapped(lambda words: words.replace("ft", "st")))
    telling = (usable & (found >= 0)).nonzero()[0]
    if len(telling) < 2:
        return None

    spoilt = index.counts[:, found[telling]]
    shown = np.eye(len(CONFUSIONS))[confusion[telling]]
    different = spoilt.astype(bool) @ shown
    signs = (different > 1) * different**2 * (spoilt @ shown)
    texts = (may_be_english(index) & (signs.max(axis=1) > _LEAST_EXPOSURE * index.lengths)).nonzero()[0]
    spoilt, different = spoilt[texts], different[texts]
    numbers = index.vocabulary.find(common)
    intact = index.counts[texts][:, numbers[numbers >= 0]]

    def misread_and_all(probes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        exposed = np.zeros((len(common), len(CONFUSIONS)))
        exposed[word[probes], confusion[probes]] = 1
        wrong = spoilt @ (shown * probes[telling, None])
        return wrong, wrong + intact @ exposed[numbers >= 0]

    wrong, every = misread_and_all(usable)
    rates = wrong / (every + 1)
    proven = (different > 1) & (rates * different**2 >= 1) & (rates >= _LEAST_RATE)
    everyday = intact[:, : (numbers[:_COMMON_WORDS] >= 0).sum()].sum(axis=1) + spoilt.sum(axis=1)
    reads_as_english = everyday >= _LEAST_ENGLISH * index.lengths[texts]
    if not proven.any():
        return None
    strange = _strange_words(index, texts, found[telling])
    sayable = np.array([confusion[probe] == 0 and not _UNSAYABLE.search(misread[probe]) for probe in telling])
    coincidence = _coincidence(spoilt.astype(bool) @ (shown * sayable[:, None]), strange).clip(_LEAST_DOUBT)
    coincidence *= _coincidence(spoilt.astype(bool) @ (shown * ~sayable[:, None]), strange)
    convincing = proven & (coincidence < _SIGNIFICANCE) & reads_as_english[:, None]
    for row, kind in zip(*(convincing & (wrong < _PLENTY) & has_text[texts, None]).nonzero(), strict=True):
        probes = telling[confusion[telling] == kind]
        convincing[row, kind] = not _are_cited(index.words(texts[row]), found[probes], numbers[word[probes]])
    damaged = convincing.any(axis=1)
    proven |= (different > 2) & (rates >= _LEAST_RATE)  # less will do in a text that is damaged anyway
    # A capital is not misread as its small letter is, so letters inside words give the truer rate.
    wrong, every = misread_and_all(usable & inner)
    rates = (wrong + 5 * rates) / (every + 5)
    return Damage(texts[damaged], rates[damaged], proven[damaged]) if damaged.any() else None


def _coincidence(different: np.ndarray, strange: np.ndarray) -> np.ndarray:
    """Texts × confusions: the Poisson chance that so many of a text's strange words merely look misread."""
    from scipy import special  # slow to load, and not needed for clean texts

    expected = _COINCIDENCE_RATE * (strange[:, None] + 1) ** 0.75
    return np.where(different, special.pdtrc(different - 1, expected), 1)


def _strange_words(index: Index, texts: np.ndarray, misread: np.ndarray) -> np.ndarray:
    """How many of each text's words are as short as a probe, and neither English nor a misreading of it."""
    uses, folded = index.counts[texts].astype(bool), index.vocabulary.folded
    strange = (folded.ends - folded.starts <= _LONGEST_PROBE) & (column_sizes(uses) > 0)
    strange[misread] = False
    spelt = folded.take(strange.nonzero()[0])
    strange[strange] = ~is_english(spelt) & ~is_english(spelt.mapped(lambda words: words.replace("f", "s")))
    return uses @ strange.astype(np.int32)


def _are_cited(words: np.ndarray, misread: np.ndarray, printed: np.ndarray) -> bool:
    """Whether a text talks about some misread forms: it gives the right ones beside them, or lists them.

    A scanner's mistakes are spread about as random draws would be, and seldom stand by their own corrections.
    """
    places = np.isin(words, misread).nonzero()[0]
    order = misread.argsort()
    probes = order[misread.searchsorted(words[places], sorter=order)]
    around = words.take(places[:, None] + np.arange(-_GLOSS_REACH, _GLOSS_REACH + 1), mode="clip")
    glossed = np.bincount(probes, (around == printed[probes, None]).any(axis=1)) > np.bincount(probes) / 2
    reached = len(np.unique(places * _STRETCHES // len(words)))
    expected = _STRETCHES * (1 - (1 - 1 / _STRETCHES) ** len(places))
    return glossed.sum() >= max(2, len(np.unique(probes)) / 5) or reached < expected / 2


def _probes(common: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[str]]:
    """For each short word with one place for a confusion: both numbers, whether inside it, and the result."""
    short = [(number, word) for number, word in enumerate(common[:_COMMON_WORDS]) if 2 < len(word) < 8]
    probes = [
        (number, confusion, not word.startswith(printed), word.replace(printed, read))
        for confusion, (printed, read) in enumerate(CONFUSIONS)
        for number, word in (short if confusion else enumerate(common))
        if printed in word
        and word.count(printed) == 1
        and (confusion or (word[-1] != "s" and len(word) <= _LONGEST_PROBE))
    ]
    words, confusions, inner, misread = zip(*probes, strict=True)
    return np.array(words), np.array(confusions), np.array(inner), list(misread)
