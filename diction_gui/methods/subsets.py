"""Divides the texts in scope: by a field, into saved groups, or into stretches of time."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse

from diction_gui.corpus.corpus import Corpus
from diction_gui.corpus.parts import PART_FIELDS
from diction_gui.corpus.scope import Scope
from diction_gui.corpus.units import Units
from diction_gui.errors import UserError
from diction_gui.methods.part_values import PartValues
from diction_gui.methods.texts import Divided
from diction_gui.methods.work import InScope, Work
from diction_gui.readers.numbering import natural_key

MOST_SUBSETS = 7  # as many as there are colours
PERIOD = "period"
_PERIODS = 4
_MOST_BINS, _FILLED_BINS = 30, 0.9


@dataclass(frozen=True)
class Subset:
    name: str
    scope: Scope


def period_subsets(work: Work, scope: Scope, count: int) -> list[Subset]:
    """Stretches of years with about equally many texts."""
    years = np.sort(work.units(scope).years)
    years = years[~np.isnan(years)].astype(int)
    if not len(years):
        raise UserError(
            "None of these texts has a year. Type years in the Texts tab, or add a table of them."
        )
    starts = np.unique(years[np.arange(count) * len(years) // count]).tolist()
    ends = [*(start - 1 for start in starts[1:]), int(years[-1])]
    return [Subset(f"{a}–{b}", Scope.of("year", f"{a}..{b}")) for a, b in zip(starts, ends, strict=True)]


def subsets_by(work: Work, scope: Scope, field: str) -> list[Subset]:
    """A subset for each of the field's commonest values."""
    if field == PERIOD and field not in work.corpus.fields:
        return period_subsets(work, scope, _PERIODS)
    if field == "speaker" and (speakers := _speakers(work, scope)):
        return speakers
    sizes = _sizes(work, scope, field)
    if not sizes:
        raise UserError(f"None of these texts has a value for “{field}”.")
    values = sorted(sorted(sizes, key=lambda value: (-sizes[value], value))[:MOST_SUBSETS], key=natural_key)
    return [Subset(value, exactly(work.corpus, field, value)) for value in values]


def _speakers(work: Work, scope: Scope) -> list[Subset]:
    """Those who say most. Namesakes in different plays are kept apart."""
    speakers = PartValues.of(work.get(InScope(scope=scope)), "speaker", work.progress).values[:MOST_SUBSETS]
    return sorted(
        (Subset(each.name, each.scope) for each in speakers), key=lambda each: natural_key(each.name)
    )


def exactly(corpus: Corpus, field: str, value: str) -> Scope:
    """The texts that have a value. Plain `folder=verse` would take in `verse/odes` and `drama/verse` too."""
    if field != "folder":
        return Scope.of(field, value)
    folders = {text.folders for text in compress(corpus.texts, map(value.__eq__, corpus.values(field)))}
    return Scope.of(field, *(f"/{path}/." for path in sorted(map("/".join, folders))))


def _sizes(work: Work, scope: Scope, field: str) -> Counter[str]:
    """The texts that have each value or, for a field of parts, the words."""
    if field not in PART_FIELDS:
        return work.corpus.value_counts(field, work.units(scope).rows)
    division, sizes = work.get(Divided(scope=scope, each=field)), Counter[str]()
    for value, length in zip(division.values, division.units.lengths.tolist(), strict=True):
        sizes[value] += length
    return sizes


def binned_rates(texts: Units, words: np.ndarray, bins: np.ndarray) -> np.ndarray:
    """Words × bins, per million; NaN for a bin without texts. `bins` is bins × texts."""
    counts = (sparse.csr_array(bins.astype(np.float64)) @ texts.matrix(words)).toarray().T
    totals = bins @ texts.lengths
    return counts * 1e6 / np.where(totals > 0, totals, np.nan)


def time_bins(texts: Units) -> tuple[np.ndarray, str]:
    """Bins × texts for a small trend line, and the years that it spans. No bins without dates."""
    years = texts.years
    dated = np.sort(years[~np.isnan(years)])
    if len(np.unique(dated)) < 3:
        return np.zeros((0, len(years)), bool), ""
    first, last = int(dated[0]), int(dated[-1])
    # A line of many gaps is no line.
    step = next(
        step
        for step in (1, 2, 5, 10, 20, 50, 100, 10_000)
        if last // step - first // step < min(_MOST_BINS, len(np.unique(dated // step)) / _FILLED_BINS)
    )
    step = max(step, 10) if last - first >= 40 else step
    bins = np.arange(first // step, last // step + 1)[:, None] == years // step
    # A last decade of two pamphlets would otherwise end every line with a spike.
    words = bins @ texts.lengths
    bins[words < np.median(words[words > 0]) / 20] = False
    return bins, f"{first}–{last}"


def group_curves(work: Work, scope: Scope, groups: list[np.ndarray]) -> np.ndarray:
    """A small trend line for each group of words."""
    words = np.unique(np.concatenate(groups))
    texts = work.units(scope)
    rates = binned_rates(texts, words, time_bins(texts)[0])
    return np.array([rates[words.searchsorted(each)].sum(axis=0) for each in groups])
