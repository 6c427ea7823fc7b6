"""Units of text: what the rows of a matrix, and the observations of a test, are made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from diction_gui.corpus.corpus import Corpus
from diction_gui.corpus.counting import CountTable, Features, Runs, Stretches, count_runs, gather
from diction_gui.corpus.parts import ASIDES
from diction_gui.index.arrays import by_first_appearance, distinct, offsets_of, ranges, run_bounds
from diction_gui.index.index import Index, column_sums
from diction_gui.progress import Progress

T = TypeVar("T")


class Independence(NamedTuple):
    """What counts once in a test."""

    numbers: np.ndarray  # from 0, in order of first appearance; units that share one are one observation
    noun: str  # "author", "work", or what the user chose
    basis: Literal["authors", "one author", "no authors", "chosen"]


@dataclass(frozen=True, eq=False)
class Units:
    """Some texts, chapters, speakers, authors or pieces. Each unit is one or more excerpts.

    An excerpt is a stretch of one text, given by places among the words of the whole corpus laid end to end.
    No excerpt is empty, and none overlaps another.
    """

    corpus: Corpus
    starts: np.ndarray  # by excerpt
    ends: np.ndarray
    bounds: np.ndarray  # unit i has the excerpts from bounds[i] up to bounds[i + 1]
    tallied: tuple[Index | CountTable, np.ndarray] | None = None  # a table that has a row for each unit

    @classmethod
    def of(cls, corpus: Corpus) -> "Units":
        """Every text, whole."""
        offsets, rows = corpus.index.offsets, corpus.index.lengths.nonzero()[0]
        return cls(corpus, offsets[rows], offsets[rows + 1], np.arange(len(rows) + 1), (corpus.index, rows))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    # What is known of each unit

    @cached_property
    def excerpt_rows(self) -> np.ndarray:
        return self.corpus.index.offsets.searchsorted(self.starts, "right") - 1

    @cached_property
    def excerpt_units(self) -> np.ndarray:
        return np.arange(len(self)).repeat(np.diff(self.bounds))

    @cached_property
    def _excerpt_offsets(self) -> np.ndarray:
        return offsets_of(self.ends - self.starts)

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each unit begins when all are laid end to end, and where the last one ends."""
        return self._excerpt_offsets[self.bounds]

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @property
    def size(self) -> int:
        """The words of all the units."""
        return int(self.offsets[-1])

    @cached_property
    def rows(self) -> np.ndarray:
        """The row in the corpus of each unit's first text."""
        return self.corpus.index.offsets.searchsorted(self.starts[self.bounds[:-1]], "right") - 1

    @cached_property
    def text_rows(self) -> np.ndarray:
        """The rows of all the texts that the units touch, ascending."""
        return np.bincount(self.excerpt_rows).nonzero()[0]

    @property
    def years(self) -> np.ndarray:
        return self.corpus.years[self.rows]

    @property
    def authors(self) -> np.ndarray:
        return self.corpus.authors[self.rows]

    @property
    def works(self) -> np.ndarray:
        return self.corpus.works[self.rows]

    @property
    def author_count(self) -> int:
        """How many known authors there are."""
        return int(np.count_nonzero(distinct(self.corpus.authors[self.text_rows]) >= 0))

    @cached_property
    def has_text(self) -> np.ndarray:
        """False where a source has only word counts."""
        if self.corpus.index.has_text.all():
            return np.ones(len(self), bool)
        return np.logical_and.reduceat(self.corpus.index.has_text[self.excerpt_rows], self.bounds[:-1])

    @cached_property
    def is_whole_text(self) -> np.ndarray:
        return (np.diff(self.bounds) == 1) & (self.lengths == self.corpus.index.lengths[self.rows])

    def touches(self, other: "Units") -> np.ndarray:
        """Which units have some of the other's words."""
        excerpts = overlaps(self.starts, self.ends, np.sort(other.starts), np.sort(other.ends))[0]
        return np.bincount(self.excerpt_units[excerpts], minlength=len(self)) > 0

    def independent(self, field: str | None = None, among: np.ndarray | None = None) -> Independence:
        """What counts once: each author, or each work if there is one author or none, or each `field`.

        `among` picks some of the units, at less cost than taking them with all their excerpts.
        """
        if not field and among is None:
            return self._usual_independence
        return self._independence(field, self.rows if among is None else self.rows[among])

    @cached_property
    def _usual_independence(self) -> Independence:
        return self._independence(None, self.rows)

    def _independence(self, field: str | None, rows: np.ndarray) -> Independence:
        works, authors = self.corpus.works[rows], self.corpus.authors[rows]
        if field == "text":
            return Independence(by_first_appearance(rows), field, "chosen")
        if field:
            labels = works if field == "work" else self.corpus.units(field)[rows]
            noun = field if field in ("work", "author") else f"{field} value"
            return Independence(by_first_appearance(np.where(labels >= 0, labels, ~works)), noun, "chosen")
        known, anonymous = (
            np.count_nonzero(np.bincount(works[which])) for which in (authors >= 0, authors < 0)
        )
        # One known name among mostly anonymous works does not make the result a result about her.
        if np.count_nonzero(np.bincount(authors + 1)[1:]) > 1 or 0 < known < anonymous:
            numbers = by_first_appearance(np.where(authors >= 0, authors, ~works))
            return Independence(numbers, "author", "authors")
        return Independence(by_first_appearance(works), "work", "one author" if known else "no authors")

    # Other units, made of these

    def take(self, which: np.ndarray) -> "Units":
        """Some of the units, by number or by mask."""
        if which.dtype == bool and which.all():
            return self
        first, last = self.bounds[:-1][which], self.bounds[1:][which]
        excerpts = ranges(first, last)
        tallied = self.tallied and (self.tallied[0], self.tallied[1][which])
        return Units(
            self.corpus, self.starts[excerpts], self.ends[excerpts], offsets_of(last - first), tallied
        )

    def __add__(self, other: "Units") -> "Units":
        starts, ends = np.append(self.starts, other.starts), np.append(self.ends, other.ends)
        bounds, tallied = np.append(self.bounds, other.bounds[1:] + self.bounds[-1]), None
        if self.tallied and other.tallied and self.tallied[0] is other.tallied[0]:
            tallied = self.tallied[0], np.append(self.tallied[1], other.tallied[1])
        return Units(self.corpus, starts, ends, bounds, tallied)

    def joined(self, numbers: np.ndarray) -> "Units":
        """One unit for each of these numbers, in their order."""
        return self.regrouped(self.starts, self.ends, numbers[self.excerpt_units])

    def regrouped(self, starts: np.ndarray, ends: np.ndarray, numbers: np.ndarray) -> "Units":
        """From excerpts and the number of the unit that each belongs to."""
        order = numbers.argsort(kind="stable")
        return Units(self.corpus, starts[order], ends[order], run_bounds(numbers[order]))

    def within(self, starts: np.ndarray, ends: np.ndarray) -> "Units":
        """What lies inside some ascending stretches of the corpus. Units that keep nothing are dropped."""
        excerpts, _, starts, ends = overlaps(self.starts, self.ends, starts, ends)
        owners = self.excerpt_units[excerpts]
        kept = np.bincount(owners, ends - starts, len(self))
        if ((kept == 0) | (kept == self.lengths)).all():
            return self.take(kept > 0)  # whose counts are known already
        return self.regrouped(starts, ends, owners)

    def without(self, other: "Units") -> "Units":
        starts, ends = (
            np.append(0, np.sort(other.ends)),
            np.append(np.sort(other.starts), self.corpus.index.offsets[-1]),
        )
        return self.within(starts[ends > starts], ends[ends > starts])

    def sliced(self, owners: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> "Units":
        """A unit for each stretch, counted in the words of the unit that owns it."""
        laid, before = self._excerpt_offsets, self.offsets[owners]
        slices, excerpts, starts, ends = overlaps(before + starts, before + ends, laid[:-1], laid[1:])
        shift = (self.starts - laid[:-1])[excerpts]
        return Units(self.corpus, starts + shift, ends + shift, run_bounds(slices))

    def cut(self, counts: np.ndarray) -> "Units":
        """Each unit in so many equal pieces, or in single words if it has too few for that."""
        counts = np.clip(counts, 1, self.lengths).astype(np.int64)
        owners, places = np.arange(len(self)).repeat(counts), ranges(np.zeros_like(counts), counts)
        lengths, counts = self.lengths[owners], counts[owners]
        return self.sliced(owners, places * lengths // counts, (places + 1) * lengths // counts)

    def excerpts(self, lengths: np.ndarray, seed: int) -> "Units":
        """One stretch of each unit, of such a length, at a place that its text and the seed decide."""
        places = self.corpus.seeded_fractions(self.rows, seed)
        starts = (places * (self.lengths - lengths + 1)).astype(np.int64)
        return self.sliced(np.arange(len(self)), starts, starts + lengths)

    # Their counts

    def count(self, features: Features, progress: Progress, seed: int = 0) -> sparse.csr_array:
        """Units × features. The seed thins the texts that have only counts."""
        if features is self.corpus.index and self.tallied and self.has_text.all():
            return self.counts
        runs = run_bounds(self.excerpt_units * len(self.corpus.index.offsets) + self.excerpt_rows)
        counts = count_runs(self.corpus, features, self._runs(slice(None), runs), seed, progress)
        if counts.shape[0] == len(self):
            return counts
        cells = np.ones(counts.shape[0], counts.dtype), np.arange(counts.shape[0], dtype=np.int32)
        return sparse.csr_array((*cells, runs.searchsorted(self.bounds).astype(np.int32))) @ counts

    def counted(self, progress: Progress) -> "Units":
        """The same units, ready to give `counts`, `totals`, `matrix` and `columns` at once."""
        if self.tallied:
            return self
        table = CountTable(self.count(self.corpus.index, progress), self.corpus.index.scratch)
        return replace(self, tallied=(table, np.arange(len(self))))

    @cached_property
    def _table(self) -> tuple[Index | CountTable, np.ndarray | None]:
        """With None for all its rows in order."""
        tallied = self.counted(Progress()).tallied
        assert tallied
        table, rows = tallied
        return table, None if np.array_equal(rows, np.arange(table.counts.shape[0])) else rows

    @property
    def counts(self) -> sparse.csr_array:
        """Units × all words."""
        table, rows = self._table
        return table.counts if rows is None else table.counts[rows]

    @cached_property
    def totals(self) -> np.ndarray:
        """Each word's count in all the units."""
        table, rows = self._table
        if rows is None:
            return table.totals
        if self.size < self.corpus.index.offsets[-1] / 4:
            return column_sums(self.counts)
        return column_sums(table.counts, np.bincount(rows, minlength=table.counts.shape[0]) > 0)

    def matrix(self, words: np.ndarray) -> sparse.csr_array:
        """Units × many words."""
        return self.counts[:, words]

    def columns(self, words: np.ndarray) -> sparse.csr_array:
        """Units × a few words, quickly enough for a click."""
        table, rows = self._table
        columns = table.by_word[:, words].tocsr()
        return columns if rows is None else columns[rows]

    # Their words in order

    def _runs(self, excerpts: slice, bounds: np.ndarray) -> Runs:
        rows = self.excerpt_rows[excerpts]
        origins = self.corpus.index.offsets[rows]
        return Runs(rows, self.starts[excerpts] - origins, self.ends[excerpts] - origins, bounds)

    def stretches(self, unit: int) -> Iterator[Stretches]:
        """A unit's excerpts text by text, as places among each text's words."""
        excerpts = slice(*self.bounds[unit : unit + 2])
        return iter(self._runs(excerpts, run_bounds(self.excerpt_rows[excerpts])))

    def _along(self, unit: int, read: Callable[[int, int, int], np.ndarray]) -> np.ndarray:
        return np.concatenate([gather(read, each) for each in self.stretches(unit)])

    def words(self, unit: int) -> np.ndarray:
        if self.is_whole_text[unit]:
            return self.corpus.index.words(int(self.rows[unit]))
        return self._along(unit, self.corpus.index.words)

    def capitalised(self, unit: int) -> np.ndarray:
        return self._along(unit, self.corpus.index.capitalised)

    def stream(self, unit: int) -> tuple[np.ndarray, np.ndarray]:
        """A unit's words, and which of them open a phrase."""
        if self.is_whole_text[unit]:
            return self.corpus.index.stream(int(self.rows[unit]))
        words, opens = zip(*map(self._stream, self.stretches(unit)), strict=True)
        return np.concatenate(words), np.concatenate(opens)

    def _stream(self, stretches: Stretches) -> tuple[np.ndarray, np.ndarray]:
        """A phrase runs across an aside, such as a stage direction, but across no other gap."""
        row, starts, ends = stretches
        words, opens = self.corpus.index.stream(row)
        gap_starts, gaps = ends[:-1], starts[1:] - ends[:-1]
        aside: np.ndarray = np.zeros(len(gaps))
        if matter := self.corpus.structure.spans("matter", np.array([row]), Progress()).get(row):
            kept = np.isin(matter.values, ASIDES)[matter.codes]
            gap, _, first, last = overlaps(gap_starts, starts[1:], matter.starts[kept], matter.ends[kept])
            aside = np.bincount(gap, last - first, len(gaps))
        resumes = np.append(True, (aside != gaps) | opens.take(gap_starts, mode="clip"))
        places = ranges(starts, ends)
        opens = opens[places]
        opens[offsets_of(ends - starts)[:-1]] = resumes
        return words[places], opens

    def in_corpus(self, places: np.ndarray) -> np.ndarray:
        """Where some words of the units, laid end to end, stand among the words of the corpus."""
        excerpts = self._excerpt_offsets.searchsorted(places, "right") - 1
        return places + (self.starts - self._excerpt_offsets[:-1])[excerpts]

    def in_unit(self, unit: int, places: np.ndarray) -> np.ndarray:
        """Where some words of the corpus stand among the words of a unit that has them, in one text."""
        first, last = self.bounds[unit : unit + 2]
        excerpts = first + self.starts[first:last].searchsorted(places, "right") - 1
        return places - self.starts[excerpts] + self._excerpt_offsets[excerpts] - self.offsets[unit]

    def is_much_of_one_text(self, unit: int) -> bool:
        """Whether a unit reaches over a tenth or more of one text, in that text's order."""
        excerpts, row = slice(*self.bounds[unit : unit + 2]), self.rows[unit]
        in_order = (self.excerpt_rows[excerpts] == row).all() and (np.diff(self.starts[excerpts]) > 0).all()
        reach = self.ends[excerpts][-1] - self.starts[excerpts][0]
        return bool(in_order and 10 * reach >= self.corpus.index.lengths[row])

    def among_own_words(self, unit: int, places: np.ndarray) -> np.ndarray:
        """`in_unit` for those of some places in its one text that the unit has."""
        excerpts, places = (
            slice(*self.bounds[unit : unit + 2]),
            places + self.corpus.index.offsets[self.rows[unit]],
        )
        begun, ended = (each[excerpts].searchsorted(places, "right") for each in (self.starts, self.ends))
        return self.in_unit(unit, places[begun > ended])

    def in_text(self, unit: int, places: np.ndarray) -> np.ndarray:
        """Where some words of a unit that lies in one text stand among that text's words."""
        if self.is_whole_text[unit]:
            return places
        first, last = self.bounds[unit : unit + 2]
        laid = self._excerpt_offsets[first:last] - self.offsets[unit]
        shifts = self.starts[first:last] - self.corpus.index.offsets[self.rows[unit]] - laid
        return places + shifts[laid.searchsorted(places, "right") - 1]


def once_per_units(find: Callable[[Units], T]) -> Callable[[Units], T]:
    """Keeps a function's result for as long as the units live, since every click asks about the same ones."""
    found: WeakKeyDictionary[Units, T] = WeakKeyDictionary()

    @wraps(find)
    def recall(units: Units) -> T:
        if units not in found:
            found[units] = find(units)
        return found[units]

    return recall


def overlaps(
    starts: np.ndarray, ends: np.ndarray, other_starts: np.ndarray, other_ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Where some stretches meet others that ascend: the number of each of the two, and the start and end."""
    first = other_ends.searchsorted(starts, "right")
    last = np.maximum(first, other_starts.searchsorted(ends))
    own, other = np.arange(len(starts)).repeat(last - first), ranges(first, last)
    starts, ends = np.maximum(starts[own], other_starts[other]), np.minimum(ends[own], other_ends[other])
    kept = ends > starts
    return own[kept], other[kept], starts[kept], ends[kept]
