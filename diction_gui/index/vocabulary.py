"""The words of a corpus, by number."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from diction_gui.index.folding import fold, shown
from diction_gui.index.interner import Interner
from diction_gui.index.strings import Strings
from diction_gui.index.word_rules import GENERAL, WordRule


@dataclass(frozen=True)
class Vocabulary:
    """Numbers depend on the order of reading, so nothing that is saved or seeded may use them."""

    _interner: Interner
    folded: Strings
    respellings: Mapping[int, str] = field(default_factory=dict)  # where a word is not shown as it folds
    rules: tuple[WordRule, ...] = (GENERAL,)  # by which its texts were counted

    def __len__(self) -> int:
        return len(self.folded)

    def __getitem__(self, word: int) -> str:
        return self.respellings.get(word) or self.folded[word]

    def spell(self, words: np.ndarray) -> list[str]:
        return [self[word] for word in words.tolist()]

    def find(self, spellings: Iterable[str]) -> np.ndarray:
        """Each word's number, or -1."""
        strings = Strings.of(spellings)
        numbers = self._interner.find(Strings(strings.buffer.lower(), strings.offsets))
        # Folding is slow, and more than lower-casing only for these.
        unusual = strings.non_ascii(also=b"`I\n")
        numbers[unusual] = -1
        for rule in (GENERAL, *(each for each in self.rules if each.folds_ae or each.dotless_i)):
            if len(absent := unusual[numbers[unusual] < 0]):
                numbers[absent] = self._interner.find(strings.take(absent).mapped(partial(fold, rule=rule)))
        return numbers

    def extended(self, spellings: Sequence[str]) -> tuple["Vocabulary", np.ndarray]:
        """A vocabulary that has these words too, with the old ones' numbers unchanged, and their numbers."""
        numbers = self.find(spellings)
        absent = (numbers < 0).nonzero()[0]
        if not len(absent):
            return self, numbers
        interner, new = copy.deepcopy(self._interner), Strings.of(spellings).take(absent)
        numbers[absent] = interner.add(new.mapped(fold))
        folded, respellings = interner.strings(), dict(self.respellings)
        for each in new.non_ascii().tolist():
            if new[each] != folded[word := int(numbers[absent[each]])]:
                respellings[word] = shown(new[each])
        return replace(self, _interner=interner, folded=folded, respellings=respellings), numbers

    def commonest(self, totals: np.ndarray, count: int | None = None) -> np.ndarray:
        """The words with the highest totals above zero, ties in alphabetical order."""
        least = np.partition(totals, -count)[-count] if count and count < len(totals) else 1
        words = (totals >= max(least, 1)).nonzero()[0]
        words = words[self.folded.alphabetical(words)]
        return words[(-totals[words]).argsort(kind="stable")][:count]
