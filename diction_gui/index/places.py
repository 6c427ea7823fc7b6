"""Where the texts of an index lie in its shards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from diction_gui.index.arrays import distinct, offsets_of, ranges
from diction_gui.index.shard import Shard


class TextInShard(NamedTuple):
    shard: Shard
    number: int
    word_of_token: np.ndarray

    @property
    def start(self) -> int:
        return int(self.shard.token_offsets[self.number])

    @property
    def tokens(self) -> np.ndarray:
        return self.shard.tokens[self.start : self.shard.token_offsets[self.number + 1]]


class ShardTexts(NamedTuple):
    """Those of an index's texts that lie in one shard. It may have others, and one may serve twice."""

    shard: Shard
    texts: np.ndarray  # their numbers in the index, ascending
    numbers: np.ndarray  # and in the shard
    word_of_token: np.ndarray


@dataclass
class Places:
    """Kept by shard, so that opening a project makes no object for each text."""

    by_shard: Sequence[ShardTexts] = ()
    _holders: np.ndarray = field(init=False)
    _numbers: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        holders, numbers = np.zeros((2, sum(len(held.texts) for held in self.by_shard)), np.intp)
        for holder, held in enumerate(self.by_shard):
            holders[held.texts], numbers[held.texts] = holder, held.numbers
        self._holders, self._numbers = holders, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, text: int) -> TextInShard:
        held = self.by_shard[self._holders.item(text)]
        return TextInShard(held.shard, self._numbers.item(text), held.word_of_token)

    def words_as_read(self, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The words of many stretches of tokens, end to end."""
        holders, offsets = self._holders[texts], offsets_of(ends - starts)
        words = np.empty(offsets[-1], np.int32)
        for holder in distinct(holders).tolist():
            (shard, _, _, word_of_token), own = self.by_shard[holder], (holders == holder).nonzero()[0]
            origins = shard.token_offsets[self._numbers[texts[own]]]
            tokens = shard.tokens.take(ranges(origins + starts[own], origins + ends[own]))
            words[ranges(offsets[own], offsets[own + 1])] = word_of_token.take(tokens)
        return words

    def gathered(self, values_in: Callable[[Shard], ArrayLike], kind: DTypeLike) -> np.ndarray:
        """A value for each text, from what each shard knows of all its own."""
        values = np.zeros(len(self), kind)
        for held in self.by_shard:
            values[held.texts] = np.asarray(values_in(held.shard), kind)[held.numbers]
        return values
