"""The words in scope, and the hits among them, step by step along an axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from diction_gui.corpus.axis import POSITION, Axis, axis_along
from diction_gui.corpus.corpus import Corpus
from diction_gui.corpus.scope import Scope, is_number
from diction_gui.corpus.search import hits_of
from diction_gui.corpus.units import Units, once_per_units, overlaps
from diction_gui.errors import UserError
from diction_gui.index.arrays import distinct
from diction_gui.index.query import Term
from diction_gui.methods.table import Column
from diction_gui.methods.work import Step, Work
from diction_gui.progress import Progress

SLICES = 20
WithinBook = Literal["chapter", "scene", "act", "volume", "position"]
_FEWEST_STEPS = 3


def whole_books(work: Work, scope: Scope) -> Units:
    """All that counts in the books that a scope touches, whoever speaks it."""
    texts, books = work.units(scope.of_matter), work.corpus.authorship.books
    return texts.take(np.isin(books[texts.rows], books[work.units(scope).rows]))


@once_per_units
def books_in(texts: Units) -> np.ndarray:
    return distinct(texts.corpus.authorship.books[texts.rows])


def first_book(work: Work, scope: Scope) -> tuple[Scope, int, tuple[str, ...]]:
    """The scope within its first book, that book's number, and a note if there are others."""
    corpus, books = work.corpus, books_in(work.units(scope))
    if len(books) == 1:
        return scope, books[0], ()
    name = corpus.authorship.book_names[books[0]]
    return (
        scope & book_scope(corpus, books[0]),
        books[0],
        (f"{name} is the first of {len(books):,} books in scope.",),
    )


def book_scope(corpus: Corpus, book: int) -> Scope:
    """By the name of its work, which a command can repeat, if that names no other text."""
    rows = (corpus.authorship.books == book).nonzero()[0]
    named = Scope.of("work", corpus.authorship.book_names[book])
    if np.array_equal(named.clauses[0].mask(corpus).nonzero()[0], rows):
        return named
    return Scope.of("text id", *(corpus.texts[row].id for row in rows))


@dataclass(frozen=True, kw_only=True)
class AxisOf(Step[Axis]):
    """Without a field: the scenes, chapters, acts or volumes, if most of the words lie in some."""

    scope: Scope
    field: str | None
    slices: int = SLICES

    def compute(self, work: Work) -> Axis:
        books = whole_books(work, self.scope)
        if self.field:
            return axis_along(books, self.field, self.slices, work.progress)
        for field in ("scene", "chapter", "act", "volume"):
            try:
                axis = work.get(AxisOf(scope=self.scope, field=field))
            except UserError:
                continue
            if len(axis) >= _FEWEST_STEPS and axis.size > books.size / 2:
                return axis
        return work.get(AxisOf(scope=self.scope, field=POSITION, slices=self.slices))


@dataclass(frozen=True, eq=False)
class Cells:
    """Where some texts meet the steps of an axis. They stand text by text, and then step by step."""

    axis: Axis
    texts: Units
    owners: np.ndarray  # by cell, the unit of its text
    steps: np.ndarray
    lengths: np.ndarray
    starts: np.ndarray  # its first word's place in the corpus

    @classmethod
    def of(cls, axis: Axis, texts: Units) -> "Cells":
        excerpts, stretches, starts, ends = overlaps(texts.starts, texts.ends, axis.starts, axis.ends)
        keys = texts.excerpt_units[excerpts] * len(axis) + axis.steps[stretches]
        keys, first, cells = np.unique(keys, return_index=True, return_inverse=True)
        lengths = np.bincount(cells, ends - starts).astype(np.int64)
        return cls(axis, texts, keys // len(axis), keys % len(axis), lengths, starts[first])

    @property
    def rows(self) -> np.ndarray:
        return self.texts.rows[self.owners]

    def hits(self, terms: Sequence[Term], by_text: np.ndarray, progress: Progress) -> np.ndarray:
        """For each cell. A phrase lies where it begins. Only texts that are divided need searching."""
        texts, axis, finder = self.texts, self.axis, hits_of(self.texts, terms)
        undivided = self.lengths == texts.lengths[self.owners]
        counts = np.where(undivided, by_text[self.owners], 0)
        searched = np.unique(self.owners[~undivided & (by_text[self.owners] > 0)]).tolist()
        places = [np.zeros(0, np.int64)]
        for number, unit in enumerate(searched):
            progress.report("Searching", number / len(searched))
            places.append(finder.places(texts, unit)[0] + texts.offsets[unit])
        laid = np.concatenate(places)
        owners, found = texts.offsets.searchsorted(laid, "right") - 1, texts.in_corpus(laid)
        stretches = axis.starts.searchsorted(found, "right") - 1
        inside = (stretches >= 0) & (found < axis.ends[stretches])
        keys = (owners * len(axis) + axis.steps[stretches])[inside]
        cells = (self.owners * len(axis) + self.steps).searchsorted(keys)
        return counts + np.bincount(cells, minlength=len(counts))

    def opening(self, step: int, book: int | None = None) -> tuple[str, int] | None:
        """The text in which a step begins, by its id, and the place among that text's words."""
        corpus, rows = self.texts.corpus, self.rows
        wanted = (self.steps == step) & (book is None or corpus.authorship.books[rows] == book)
        if not len(cells := wanted.nonzero()[0]):
            return None
        cell = cells[corpus.authorship.places_in_book[rows[cells]].argmin()]
        return corpus.texts[rows[cell]].id, int(self.starts[cell] - corpus.index.lengths[: rows[cell]].sum())


@dataclass(frozen=True, kw_only=True)
class CellsOf(Step[Cells]):
    axis: AxisOf
    scope: Scope

    def compute(self, work: Work) -> Cells:
        return Cells.of(work.get(self.axis), work.units(self.scope))


def step_units(axis: Axis, texts: Units) -> tuple[Units, np.ndarray]:
    """A unit for each step that has some of the texts' words, and which steps those are."""
    _, stretches, starts, ends = overlaps(texts.starts, texts.ends, axis.starts, axis.ends)
    if not len(stretches):
        raise UserError(f"None of the words in scope lies in any {axis.field}.")
    return texts.regrouped(starts, ends, axis.steps[stretches]), np.unique(axis.steps[stretches])


def step_columns(axis: Axis, steps: np.ndarray) -> tuple[dict[Column, Any], dict[Column, Any]]:
    """The column that names some steps, and that of their acts or volumes if they need one."""
    meaning = "The percentage of the book at which the step ends." if axis.field == POSITION else ""
    return (
        _value_column(axis.field, axis.values, steps, meaning),
        _value_column(axis.outer_field, axis.outer_values, steps) if axis.outer_field else {},
    )


def _value_column(
    field: str, values: Sequence[str], steps: np.ndarray, meaning: str = ""
) -> dict[Column, Any]:
    if all(map(is_number, values)):
        numbers = [int(value) if value.isdecimal() else float(value) for value in values]
        return {Column(field, field.capitalize(), meaning, ".10g"): np.array(numbers, object)[steps]}
    return {Column(field, field.capitalize(), meaning): np.array(values, object)[steps]}
