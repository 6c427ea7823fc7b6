"""Counts phrases exactly, in bounded memory.

The units are laid end to end on disk as alphabetical ranks, marked where a phrase must end. The places
are then taken an alphabetical range at a time, and sorted by one following word after another; a phrase that
is already too rare is dropped on the way.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from diction_gui.corpus.units import Units
from diction_gui.errors import UserError
from diction_gui.index.arrays import offsets_of, ranges, run_bounds, stable_order, tally
from diction_gui.index.mapped import on_disk
from diction_gui.progress import Progress

LONGEST = 5
_PLACES_AT_ONCE = 1 << 21
_MOST_RANGES = 250  # so that a range's number fits in one byte
_BLOCK = 1 << 16  # and a place within a block in two


@dataclass(frozen=True)
class Groups:
    """The places of some phrases, in alphabetical order of phrase and then in order of place."""

    places: np.ndarray
    bounds: np.ndarray


class PhraseStream:
    def __init__(self, units: Units, length: int, progress: Progress) -> None:
        index, totals = units.corpus.index, units.totals
        if not units.has_text.all():
            raise UserError(
                f"{np.count_nonzero(~units.has_text):,} of these texts have only word counts, so their "
                "phrases are unknown. Leave them out of the scope to count phrases."
            )
        used = totals.nonzero()[0]
        self._word_of_rank = np.concatenate(([-1], used[index.vocabulary.folded.alphabetical(used)]))
        rank_of_word = np.zeros(len(totals), np.uint32)
        rank_of_word[self._word_of_rank[1:]] = np.arange(1, len(used) + 1)
        self._totals = totals[self._word_of_rank[1:]]
        self.units, self.offsets, self.length = units, units.offsets, length
        # A rank is doubled, plus one if a phrase may run into it from the word before.
        self._stream = on_disk(index.scratch, int(self.offsets[-1]) + LONGEST, np.uint32)
        for number in range(len(units)):
            progress.report("Laying out phrases", number / len(units))
            words, opens = units.stream(number)
            self._stream[self.offsets[number] : self.offsets[number + 1]] = (
                rank_of_word.take(words) << 1 | ~opens
            )
        self.least = 1  # rarer phrases are dropped; may be raised between groups

    def groups(self, progress: Progress) -> Iterator[Groups]:
        for places in self._places_by_range(progress):
            phrases = (self._stream.take(places) >> 1).astype(np.int64)
            phrases -= phrases.min()
            for step in range(1, self.length):
                following = self._stream.take(places + step)
                runs_on = (following & 1).astype(bool).nonzero()[0]
                keys = phrases.take(runs_on) * len(self._word_of_rank) + (following.take(runs_on) >> 1)
                keys, order = stable_order(keys)
                counts = np.diff(run_bounds(keys))
                places = places.take(runs_on).take(order)
                if self.least > 1:
                    places, counts = (
                        places[(counts >= self.least).repeat(counts)],
                        counts[counts >= self.least],
                    )
                phrases = np.arange(len(counts)).repeat(counts)
            yield Groups(places, offsets_of(counts))

    def _places_by_range(self, progress: Progress) -> Iterator[np.ndarray]:
        """The places, in alphabetical ranges of about one size. The stream is read only once.

        A very common first word fills several ranges, among which the second word decides.
        """
        before, size = offsets_of(np.append(0, self._totals)), int(self.offsets[-1])
        range_of_rank = before // max(_PLACES_AT_ONCE, size // _MOST_RANGES + 1)
        firsts, spans, shares = (
            each.astype(np.uint32).repeat(2)
            for each in (range_of_rank[:-1] << 16, np.diff(range_of_rank), (before[:-1] << 16) // size)
        )
        origins, every = np.arange(0, size, _BLOCK), np.arange(range_of_rank[-1] + 2, dtype=np.uint8)
        order = on_disk(self.units.corpus.index.scratch, size, np.uint16)  # within each block
        bounds = np.empty((len(origins), len(every)), np.int64)
        for block, origin in enumerate(origins.tolist()):
            progress.report("Sorting phrases", block / len(origins))
            entries = self._stream[origin : min(origin + _BLOCK, size) + 1].astype(np.intp)
            numbers = firsts.take(entries[:-1]) + spans.take(entries[:-1]) * shares.take(entries[1:])
            numbers = (numbers >> 16).astype(np.uint8)
            order[origin : origin + _BLOCK] = own = numbers.argsort(kind="stable")
            bounds[block] = origin + numbers.searchsorted(every, sorter=own)
        for number, (starts, ends) in enumerate(pairwise(bounds.T)):
            progress.report("Counting phrases", number / len(every))
            if (ends > starts).any():
                yield order.take(ranges(starts, ends)) + origins.repeat(ends - starts)

    def words_at(self, places: np.ndarray) -> np.ndarray:
        """Places × the words of the phrase that begins there."""
        return self._word_of_rank[
            self._stream[places[:, None].astype(np.int64) + np.arange(self.length)] >> 1
        ]

    def spell(self, places: np.ndarray) -> list[str]:
        words = self.words_at(places)
        distinct, numbers = np.unique(words, return_inverse=True)
        spellings = np.array(self.units.corpus.index.vocabulary.spell(distinct), object)
        return [" ".join(phrase) for phrase in spellings[numbers.reshape(words.shape)].tolist()]


def commonest_phrases(stream: PhraseStream, top: int | None, progress: Progress) -> list[np.ndarray]:
    """A place, the count and the number of units of each phrase; commonest first, then alphabetically."""
    kind = np.uint32 if stream.offsets[-1] < 2**32 else np.int64
    repeated, single = [np.zeros((3, 0), kind)], []
    for groups in stream.groups(progress):
        counts, firsts = np.diff(groups.bounds), groups.places[groups.bounds[:-1]]
        many = counts > 1
        single.append(firsts[~many][:top].astype(kind))
        texts = stream.offsets.searchsorted(groups.places[many.repeat(counts)], "right")
        bounds = offsets_of(counts[many])
        changes = offsets_of(texts[1:] != texts[:-1])
        spread = changes[bounds[1:] - 1] - changes[bounds[:-1]] + 1
        repeated.append(np.array([firsts[many], counts[many], spread], kind))
        if top and sum(part.shape[1] for part in repeated) > top:
            repeated = [_ranked(repeated)[:, :top]]
            stream.least = int(repeated[0][1, -1])
    ranked = _ranked(repeated)
    places = np.concatenate([ranked[0], *single])[:top]
    single.clear()
    tallies = np.ones((2, len(places)), kind)
    tallies[:, : ranked.shape[1]] = ranked[1:, :top]
    return [places, *tallies]


def _ranked(parts: list[np.ndarray]) -> np.ndarray:
    joined = np.concatenate(parts, axis=1)
    return joined[:, (-joined[1].astype(np.int64)).argsort(kind="stable")]


class Phrases:
    """The phrases that occur at least so often, numbered alphabetically, to be counted as words are."""

    def __init__(self, stream: PhraseStream, least: int, progress: Progress) -> None:
        stream.least = least
        self._stream = stream
        index = stream.units.corpus.index
        self._starts = index.offsets
        self._phrase_at = on_disk(index.scratch, int(self._starts[-1]) + 1, np.uint32)  # from 1; 0 for none
        examples, self.width, self.uses = [np.zeros(0, np.int64)], 0, 0
        for groups in stream.groups(progress):
            counts = np.diff(groups.bounds)
            places = stream.units.in_corpus(groups.places)
            self._phrase_at[places] = (np.arange(len(counts)) + self.width + 1).repeat(counts)
            examples.append(groups.places[groups.bounds[:-1]])
            self.width += len(counts)
            self.uses += len(groups.places)
        self._examples = np.concatenate(examples)

    def words(self, text: int, start: int = 0, end: int | None = None) -> np.ndarray:
        return self._phrase_at[self._starts[text] : self._starts[text + 1]][start:end].view(np.int32) - 1

    def words_in(self, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        origins = self._starts[texts]
        return self._phrase_at.take(ranges(origins + starts, origins + ends)).view(np.int32) - 1

    def row(self, text: int) -> tuple[np.ndarray, np.ndarray]:
        phrases = self.words(text)
        return tally(phrases[phrases >= 0])

    def words_of(self, phrases: np.ndarray) -> np.ndarray:
        return self._stream.words_at(self._examples[phrases])

    def spell(self, phrases: np.ndarray) -> list[str]:
        return self._stream.spell(self._examples[phrases])
