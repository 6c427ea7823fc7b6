"""The list of texts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import Any

import numpy as np

from diction_gui.corpus.corpus import Text
from diction_gui.corpus.dividing import Division, divide
from diction_gui.corpus.scope import Scope
from diction_gui.corpus.units import Units, once_per_units
from diction_gui.methods.common import AUTHOR, FILE, TITLE, YEAR
from diction_gui.methods.options import option
from diction_gui.methods.procedure import procedure
from diction_gui.methods.table import Column, Table
from diction_gui.methods.work import Answer, Request, Step, Work

ACT = Column("act", "Act")
_ROW = Column("the row", "", format="d", written=False)
_TEXT = Column("the text", "", format="object", written=False)


EACH_MEANING = (
    "a row for each chapter, speaker, author or other value of this field, or for pieces of so many words"
)


@dataclass(frozen=True, kw_only=True)
class Divided(Step[Division]):
    """The texts in scope or, with `each`, the units into which a field divides them."""

    scope: Scope
    each: str | None

    def compute(self, work: Work) -> Division:
        if not self.each:
            return Division(work.units(self.scope))
        division = divide(work.units(self.scope), self.each, work.progress)
        return replace(division, units=division.units.counted(work.progress))


@once_per_units
def listed_order(units: Units) -> np.ndarray:
    """The order in which people expect to find them: by file, and then as they stand in it."""
    return units.corpus.by_file.argsort()[units.rows].argsort(kind="stable")


def describe(units: Units) -> dict[Column, Any]:
    """The columns that say which texts these are."""
    texts = [units.corpus.texts[row] for row in units.rows.tolist()]
    return {
        FILE: shared_values(units, lambda text: text.file),
        TITLE: shared_values(units, lambda text: text.title),
        AUTHOR: shared_values(units, lambda text: text.value("author")),
        YEAR: [int(year) if year else None for year in shared_values(units, lambda text: text.value("year"))],
        Column("words", "Words", "How many words the text has.", ",d"): units.lengths,
        _ROW: units.rows,
        _TEXT: texts,
    }


def shared_values(units: Units, value_of: Callable[[Text], str]) -> list[str]:
    """Empty where a unit's texts differ."""
    texts = units.corpus.texts
    values = [value_of(texts[row]) for row in units.rows.tolist()]
    others = units.excerpt_rows != units.rows[units.excerpt_units]
    for unit, row in np.unique([units.excerpt_units[others], units.excerpt_rows[others]], axis=1).T.tolist():
        if value_of(texts[row]) != values[unit]:
            values[unit] = ""
    return values


def with_values(columns: dict[Column, Any], division: Division) -> dict[Column, Any]:
    """With the column that tells a division's units apart, in place of any other of its name."""
    if not division.field or division.field in ("file", "title", "year"):
        return columns
    named = (column for column in columns if column.name == division.field)
    columns = columns | {next(named, Column(division.field, division.field.capitalize())): division.values}
    return (columns | {ACT: division.acts}) if division.acts else columns


def text_table(division: Division) -> Table:
    units = division.units
    others = {
        Column(field, field.capitalize()): shared_values(units, methodcaller("value", field))
        for field in units.corpus.fields
        if field not in ("title", "author", "year")
    }
    columns = with_values(describe(units) | others, division)
    return Table(dict(sorted(columns.items(), key=lambda pair: not pair[0].written)))


@dataclass(frozen=True, kw_only=True)
class Texts(Request[Answer]):
    """Which texts are there, or which chapters or speakers, and what is known of them?"""

    each: str | None = option(None, EACH_MEANING)

    def compute(self, work: Work) -> Answer:
        division = work.get(Divided(scope=self.scope, each=self.each))
        return Answer(
            title="Texts",
            table=text_table(division.take(listed_order(division.units))),
            procedure=procedure(f"The words of each {division.field or 'text'} were counted."),
        )
