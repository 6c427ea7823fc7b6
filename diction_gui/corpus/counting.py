"""Counts words or phrases in stretches of texts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from diction_gui.corpus.corpus import Corpus
from diction_gui.index.arrays import offsets_of, ranges, run_bounds, tally
from diction_gui.index.index import Index, column_sums
from diction_gui.index.mapped import by_column
from diction_gui.progress import Progress

_WORDS_AT_ONCE = 1 << 16
_SHORT_RUN = 600  # words; such runs are quicker to count together than one by one

_Tallies = tuple[np.ndarray, np.ndarray, list[int]]  # features, their counts, and how many each run has


class Stretches(NamedTuple):
    """Of one text, as places among its words."""

    row: int
    starts: np.ndarray
    ends: np.ndarray


@dataclass(frozen=True)
class Runs:
    """Many `Stretches`. Run i has the stretches from bounds[i] up to bounds[i + 1]."""

    rows: np.ndarray  # by stretch
    starts: np.ndarray
    ends: np.ndarray
    bounds: np.ndarray

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __iter__(self) -> Iterator[Stretches]:
        for first, last in pairwise(self.bounds.tolist()):
            yield Stretches(self.rows.item(first), self.starts[first:last], self.ends[first:last])

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each run begins when all are laid end to end, and where the last one ends."""
        return offsets_of(self.ends - self.starts)[self.bounds]

    def batches(self) -> Iterator["Runs"]:
        for first, last in pairwise(run_bounds(self.offsets[:-1] // _WORDS_AT_ONCE).tolist()):
            bounds = self.bounds[first : last + 1]
            own = slice(bounds[0], bounds[-1])
            yield Runs(self.rows[own], self.starts[own], self.ends[own], bounds - bounds[0])


class Features(Protocol):
    """What is counted: an index's words, or phrases."""

    @property
    def width(self) -> int: ...

    def row(self, text: int) -> tuple[np.ndarray, np.ndarray]:
        """The features that a whole text has, and how often."""
        ...

    def words(self, text: int, start: int = 0, end: int | None = None) -> np.ndarray:
        """The feature at each place, or -1 for none."""
        ...

    def words_in(self, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The `words` of many short stretches, end to end."""
        ...


@dataclass(frozen=True, eq=False)
class CountTable:
    counts: sparse.csr_array  # units × words
    scratch: Path | None

    @cached_property
    def totals(self) -> np.ndarray:
        return column_sums(self.counts)

    @cached_property
    def by_word(self) -> sparse.csc_array:
        return by_column(self.counts, self.scratch)


def gather(read: Callable[[int, int, int], np.ndarray], stretches: Stretches) -> np.ndarray:
    """What `read(row, start, end)` gives for the stretches, end to end. It is called at most twice."""
    row, starts, ends = stretches
    if len(starts) == 1:
        return read(row, int(starts[0]), int(ends[0]))
    if len(starts) == 2:  # such as an excerpt that runs from a text's end on to its start
        return np.concatenate([read(row, *each) for each in zip(starts.tolist(), ends.tolist(), strict=True)])
    first = int(starts.min())
    return read(row, first, int(ends.max())).take(ranges(starts - first, ends - first))


def count_runs(
    corpus: Corpus, features: Features, runs: Runs, seed: int, progress: Progress
) -> sparse.csr_array:
    """Runs × features."""
    index, thinning = corpus.index, _Thinning(corpus, seed)
    # Growing buffers, since tens of thousands of small arrays would leave their memory in fragments.
    columns, cells, kind = bytearray(), bytearray(), index.counts.dtype
    sizes: list[int] = []
    for batch in runs.batches():
        progress.report("Counting parts of texts", len(sizes) / len(runs))
        together = batch.offsets[-1] <= _SHORT_RUN * len(batch) and index.has_text[batch.rows].all()
        tallies = [_tally_all(features, batch)] if together else _tally_each(index, features, batch, thinning)
        for used, counts, more_sizes in tallies:
            columns += used.astype(np.int32, copy=False).data
            cells += counts.astype(kind, copy=False).data
            sizes += more_sizes
    offsets = offsets_of(sizes).astype(np.int32)
    return sparse.csr_array(
        (np.frombuffer(cells, kind), np.frombuffer(columns, np.int32), offsets), (len(runs), features.width)
    )


def _tally_all(features: Features, runs: Runs) -> _Tallies:
    words = features.words_in(runs.rows, runs.starts, runs.ends)
    origins = np.arange(len(runs) + 1) * features.width
    keys, counts = tally((origins[:-1].repeat(np.diff(runs.offsets)) + words)[words >= 0])
    sizes = np.diff(keys.searchsorted(origins))
    return keys - origins[:-1].repeat(sizes), counts, sizes.tolist()


def _tally_each(index: Index, features: Features, runs: Runs, thinning: "_Thinning") -> Iterator[_Tallies]:
    for stretches, length in zip(runs, np.diff(runs.offsets).tolist(), strict=True):
        if length == index.lengths[stretches.row]:
            used, counts = features.row(stretches.row)
        elif index.has_text[stretches.row]:
            used, counts = tally(gather(features.words, stretches))
            used, counts = (used[1:], counts[1:]) if used[0] < 0 else (used, counts)
        else:
            used, counts = thinning.draw(stretches.row, length)
        yield used, counts, [len(used)]


class _Thinning:
    """A text that has only counts is thinned binomially, from what earlier draws have left."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self._corpus, self._seed = corpus, seed
        self._undrawn: dict[int, tuple[np.ndarray, np.ndarray, int, np.random.Generator]] = {}

    def draw(self, row: int, length: int) -> tuple[np.ndarray, np.ndarray]:
        if row not in self._undrawn:
            words, counts = self._corpus.index.row(row)
            order = self._corpus.index.vocabulary.folded.alphabetical(words)
            random = self._corpus.seed(row, self._seed)
            self._undrawn[row] = words[order], counts[order], int(counts.sum()), random
        words, counts, left, random = self._undrawn[row]
        drawn = random.binomial(counts, length / left)
        self._undrawn[row] = words, counts - drawn, left - length, random
        return words[drawn > 0], drawn[drawn > 0]
