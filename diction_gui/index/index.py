"""The words of every text, as a stream and as counts. Knows nothing of files or metadata."""

import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from diction_gui.index.arrays import look_up, offsets_of, tally
from diction_gui.index.mapped import by_column
from diction_gui.index.places import Places
from diction_gui.index.shard import FORMAT, Shard
from diction_gui.index.vocabulary import Vocabulary
from diction_gui.index.word_rules import WordRule

SWALLOWED = -1  # the word of a token that has been joined to the token before it
LOWER, CAPITALISED, UPPER = range(3)

WordCounts = tuple[np.ndarray, np.ndarray]  # the words that a text uses, and how often


@dataclass(frozen=True)
class TokenChanges:
    """New words for some tokens of one text."""

    tokens: np.ndarray
    words: np.ndarray


@dataclass(frozen=True, eq=False)
class Index:
    """A token's word is that of its form, then whatever `changes` make it, then what that is merged into."""

    places: Places
    languages: Sequence[str]  # by text, as `index.languages` codes them
    vocabulary: Vocabulary
    counts: sparse.csr_array  # texts × words; a row's words are in no order
    scratch: Path | None = None  # a folder for arrays too large for memory
    changes: Mapping[int, tuple[TokenChanges, ...]] = field(default_factory=dict)  # by text, applied in turn
    merges: np.ndarray | None = None
    _postings: dict[int, sparse.csc_array] = field(default_factory=dict, init=False)
    _making_postings: threading.Lock = field(default_factory=threading.Lock, init=False)

    @cached_property
    def lengths(self) -> np.ndarray:
        return row_sums(self.counts)

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each text begins when all are laid end to end, and where the last one ends."""
        return offsets_of(self.lengths)

    @cached_property
    def totals(self) -> np.ndarray:
        return column_sums(self.counts)

    @cached_property
    def has_text(self) -> np.ndarray:
        return self.places.gathered(lambda shard: shard.has_text, bool)

    @cached_property
    def languages_used(self) -> frozenset[str]:
        return frozenset(self.languages) - {""}

    @cached_property
    def word_rule(self) -> WordRule:
        """That of most of the words, for entries that come with no language."""
        words: Counter[WordRule] = Counter()
        for held in self.places.by_shard:
            words[held.shard.rule] += int(self.lengths[held.texts].sum())
        return max(self.vocabulary.rules, key=words.__getitem__)

    @cached_property
    def digests(self) -> list[str]:
        return self.places.gathered(lambda shard: shard.digests, object).tolist()

    @property
    def fingerprint(self) -> str:
        """Equal wherever the same texts, in the same order, were divided into the same words."""
        return " ".join((FORMAT, *self.digests, *self.languages))

    @cached_property
    def by_word(self) -> sparse.csc_array:
        """The counts again, for taking columns."""
        return by_column(self.counts, self.scratch)

    @property
    def width(self) -> int:
        return len(self.vocabulary)

    def row(self, text: int) -> WordCounts:
        start, end = self.counts.indptr[text : text + 2]
        return self.counts.indices[start:end], self.counts.data[start:end]

    def part(self, rows: np.ndarray, words: np.ndarray) -> sparse.csr_array:
        """The counts of many words in some texts, in ascending order of text."""
        return (self.counts if len(rows) == len(self.places) else self.counts[rows])[:, words]

    def find(self, spellings: Sequence[str]) -> np.ndarray:
        """The word that each spelling is counted as, or -1."""
        words = self.vocabulary.find(spellings)
        return words if self.merges is None else np.where(words < 0, -1, self.merges[words])

    def token_words(self, text: int, start: int = 0, end: int | None = None) -> np.ndarray:
        """The word of each token of a text, or of a stretch of its tokens; SWALLOWED included."""
        place = self.places[text]
        words = look_up(place.word_of_token, place.tokens[start:end])
        for change in self.changes.get(text, ()):
            within = slice(*change.tokens.searchsorted((start, start + len(words))))
            words[change.tokens[within] - start] = change.words[within]
        return words if self.merges is None else np.where(words < 0, words, look_up(self.merges, words))

    @cached_property
    def _swallowed(self) -> dict[int, np.ndarray]:
        """By text, how many words stand before each token that has been swallowed."""
        found = {}
        for text, changes in self.changes.items():
            tokens = np.unique(np.concatenate([each.tokens[each.words == SWALLOWED] for each in changes]))
            if len(tokens):
                found[text] = tokens - np.arange(len(tokens))
        return found

    def token_numbers(self, text: int, places: np.ndarray) -> np.ndarray:
        """The token at each of some places in a text's words. The place past the end is allowed."""
        return (
            places + self._swallowed[text].searchsorted(places, "right")
            if text in self._swallowed
            else places
        )

    def words(self, text: int, start: int = 0, end: int | None = None) -> np.ndarray:
        """A text's words in order, or a stretch of them."""
        if text not in self._swallowed:
            return self.token_words(text, start, end)
        stretch = self.token_numbers(text, np.array([start, self.lengths[text] if end is None else end]))
        words = self.token_words(text, *stretch.tolist())
        return words[words != SWALLOWED]

    def words_in(self, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The `words` of many short stretches, end to end."""
        words, offsets = self.places.words_as_read(texts, starts, ends), offsets_of(ends - starts)
        words = words if self.merges is None else self.merges.take(words)
        for at, text in enumerate(texts.tolist() if self.changes else ()):
            if text in self.changes:
                words[offsets[at] : offsets[at + 1]] = self.words(text, starts[at], ends[at])
        return words

    def words_at(self, text: int, places: np.ndarray) -> np.ndarray:
        """`words(text)[places]`, without reading the rest."""
        place, tokens = self.places[text], self.token_numbers(text, places)
        words = place.word_of_token.take(place.tokens.take(tokens))
        for change in self.changes.get(text, ()):
            at = change.tokens.searchsorted(tokens)
            changed = np.append(change.tokens, [-1]).take(at) == tokens
            words[changed] = change.words[at[changed]]
        return words if self.merges is None else self.merges.take(words)

    def postings(self, text: int) -> sparse.csc_array:
        """Places × words, for one text. It is kept, so it is only for texts too long to scan at a click."""
        with self._making_postings:
            if text not in self._postings:
                words = self.words(text)
                cells = np.ones(len(words), bool), words, np.arange(len(words) + 1, dtype=np.int32)
                matrix = sparse.csr_array(cells, (len(words), self.width))
                self._postings[text] = by_column(matrix, self.scratch)
            return self._postings[text]

    def stream(self, text: int) -> tuple[np.ndarray, np.ndarray]:
        """A text's words in order, and which of them open a phrase."""
        words, opens = self.token_words(text), (self.places[text].tokens & 1).astype(bool)
        if text not in self._swallowed:
            return words, opens
        return words[words != SWALLOWED], opens[words != SWALLOWED]

    @cached_property
    def _form_cases(self) -> dict[Shard, np.ndarray]:
        """The case of each form."""
        cases = {}
        for shard in (held.shard for held in self.places.by_shard):
            forms = shard.forms
            second = np.frombuffer(forms.buffer, np.uint8).take(forms.starts + 1)
            capital = np.where(second - np.uint8(ord("A")) < 26, UPPER, CAPITALISED)
            cases[shard] = np.where(forms.capitalised(), capital, LOWER).astype(np.int8)
        return cases

    def cases(self, text: int) -> np.ndarray:
        """For each of `words(text)`, whether the source has it in LOWER case, CAPITALISED or UPPER."""
        place = self.places[text]
        cases = self._form_cases[place.shard].take(place.tokens >> 1)
        return cases[self.token_words(text) != SWALLOWED] if text in self._swallowed else cases

    def capitalised(self, text: int, start: int = 0, end: int | None = None) -> np.ndarray:
        """For each of `words(text, start, end)`, whether the source has it with a capital."""
        return self.cases(text)[start:end] != LOWER

    def always_capitalised(self) -> np.ndarray:
        """A mask of words. Those that only a change has made have no forms, and are not among them."""
        seen = np.zeros((UPPER + 1, self.width), bool)
        for held in self.places.by_shard:
            seen[self._form_cases[held.shard], held.word_of_token[::2]] = True
        return seen.any(axis=0) & ~seen[LOWER]

    def changed(self, vocabulary: Vocabulary, changes: Mapping[int, TokenChanges]) -> "Index":
        """With some tokens changed, in ascending order."""
        index, old = self._with_changes(vocabulary, changes), self.counts
        sizes, words, counts, done = np.diff(old.indptr), [], [], 0
        for text in sorted(changes):
            tokens = index.token_words(text)
            used, uses = tally(tokens[tokens != SWALLOWED])
            words += [old.indices[done : old.indptr[text]], used]
            counts += [old.data[done : old.indptr[text]], uses]
            sizes[text], done = len(used), old.indptr[text + 1]
        cells = (
            np.concatenate([*counts, old.data[done:]], dtype=old.dtype),
            np.concatenate([*words, old.indices[done:]], dtype=np.int32),
            offsets_of(sizes).astype(np.int32),
        )
        return replace(index, counts=sparse.csr_array(cells, (len(sizes), len(vocabulary))))

    def substituted(
        self,
        vocabulary: Vocabulary,
        words: Mapping[int, tuple[np.ndarray, np.ndarray]],
        count_changes: sparse.csr_array,
    ) -> "Index":
        """With new words at some ascending places, by text, and what that adds to each count or takes off."""
        changes = {text: TokenChanges(self.token_numbers(text, at), new) for text, (at, new) in words.items()}
        cells = self.counts.data, self.counts.indices, self.counts.indptr
        counts = sparse.csr_array(cells, count_changes.shape) + count_changes
        return replace(self._with_changes(vocabulary, changes), counts=counts)

    def _with_changes(self, vocabulary: Vocabulary, changes: Mapping[int, TokenChanges]) -> "Index":
        stacked = {text: (*self.changes.get(text, ()), change) for text, change in changes.items()}
        return replace(self, vocabulary=vocabulary, changes={**self.changes, **stacked})

    def merged(self, vocabulary: Vocabulary, merges: np.ndarray) -> "Index":
        """With every word counted as `merges[word]`. This is the last layer."""
        size = self.counts.shape[1]
        moves = (np.ones(size, self.counts.dtype), merges[:size], np.arange(size + 1, dtype=np.int32))
        counts = self.counts @ sparse.csr_array(moves, shape=(size, len(vocabulary)))
        return replace(self, vocabulary=vocabulary, counts=counts, merges=merges.astype(np.int32))


def row_sums(counts: sparse.csr_array, columns: np.ndarray | bool = True) -> np.ndarray:
    """Over every column, or those that a mask chooses."""
    return (counts @ (np.ones(counts.shape[1], _summable(counts)) * columns)).astype(np.int64)


def _summable(counts: sparse.csr_array) -> DTypeLike:
    """A product needs no 64-bit copy of the counts unless their sum is large."""
    return counts.dtype if counts.data.sum(dtype=np.int64) < 2**31 else np.int64


def column_sums(counts: sparse.csr_array, rows: np.ndarray | bool = True) -> np.ndarray:
    """Over every row, or those that a mask chooses."""
    return row_sums(counts.T, rows)


def stack_rows(rows: Sequence[WordCounts], width: int, kind: np.dtype) -> sparse.csr_array:
    offsets = offsets_of([len(words) for words, _ in rows]).astype(np.int32)
    words = np.concatenate([np.zeros(0, np.int32), *(words for words, _ in rows)], dtype=np.int32)
    counts = np.concatenate([np.zeros(0, kind), *(counts for _, counts in rows)], dtype=kind)
    return sparse.csr_array((counts, words, offsets), shape=(len(rows), width))
