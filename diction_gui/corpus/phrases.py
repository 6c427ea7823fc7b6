"""Counts phrases exactly, in bounded memory.

The units are laid end to end on disk as alphabetical ranks, marked where a phrase must end. The places
are then taken a range of first words at a time, and sorted by one following word after another; a phrase that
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
        running = np.cumsum(self._totals)
        size = max(_PLACES_AT_ONCE, int(self.offsets[-1]) // _MOST_RANGES + 1)
        cuts = (
            np.unique([0, *running.searchsorted(np.arange(size, self.offsets[-1], size)), len(running)]) + 1
        )
        for number, places in enumerate(self._places_by_range(cuts, progress)):
            progress.report("Counting phrases", number / len(cuts))
            phrases = (self._stream.take(places) >> 1).astype(np.int64) - cuts[number]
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

    def _places_by_range(self, cuts: np.ndarray, progress: Progress) -> Iterator[np.ndarray]:
        """The places of the words whose ranks lie between each two cuts. The stream is read only once."""
        ranks = np.arange(len(self._word_of_rank))
        range_of_entry = cuts.searchsorted(ranks, "right").astype(np.uint8).repeat(2)
        origins = np.arange(0, len(self._stream), _BLOCK)
        order = on_disk(self.units.corpus.index.scratch, len(self._stream), np.uint16)  # within each block
        ends = np.empty((len(origins), len(cuts)), np.int64)
        for block, origin in enumerate(origins.tolist()):
            progress.report("Sorting phrases", block / len(origins))
            numbers = range_of_entry.take(self._stream[origin : origin + _BLOCK])
            order[origin : origin + _BLOCK] = own = numbers.argsort(kind="stable")
            ends[block] = origin + numbers.searchsorted(np.arange(len(cuts), dtype=np.uint8), "right", own)
        for firsts, lasts in pairwise(ends.T):
            yield order.take(ranges(firsts, lasts)) + origins.repeat(lasts - firsts)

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
