"""The paragraphs in which some words are densest and most varied."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from diction_gui.corpus.citing import cite, cited_spans
from diction_gui.corpus.corpus import Corpus
from diction_gui.corpus.lists import is_list
from diction_gui.corpus.paragraphs import Passage, Surroundings
from diction_gui.corpus.search import hits_of, word_counts
from diction_gui.corpus.units import Units
from diction_gui.errors import UserError
from diction_gui.index.query import Term
from diction_gui.methods.common import AUTHOR, FILE, TITLE, WORDS_MEANING, YEAR, Terms, absent
from diction_gui.methods.options import option
from diction_gui.methods.procedure import procedure
from diction_gui.methods.searching import PLACE, Search, unquotable_notes
from diction_gui.methods.table import Column, Rows
from diction_gui.methods.work import Answer, Work
from diction_gui.progress import Progress
from diction_gui.stats.density import ranks_within, window_scores
from diction_gui.wording import counted, in_quotes, listing

SCORE = Column("score", "Score", "About how many different ones of the words it has in 100.", ".1f")
WINDOW = 80  # words
_REACH = 50  # how far a passage grows on each side to reach the end of a paragraph or sentence
_SCORED_LENGTH = 100  # a longer passage has its score scaled down
_LONGEST_ASIDE = 15  # a passage runs across so many words that are out of scope, such as a speaker's name
_MOST_WORK, _WORK_A_HIT, _WORK_A_TEXT = 40_000_000, 8, 30_000  # in the time that searching a word takes
_REPRINTED_RUN = 5  # words
_ROUNDING = 1e-9


class BestPassages(Rows):
    """Places are worked out only when rows are asked for, since chapters may have to be found first."""

    columns = (FILE, AUTHOR, TITLE, YEAR, PLACE, SCORE, Column("text", "Passage"))

    def __init__(self, corpus: Corpus, passages: list[Passage], scores: list[float]) -> None:
        self.corpus, self.passages, self._scores = corpus, passages, scores

    def __len__(self) -> int:
        return len(self.passages)

    def prepare(self, count: int, progress: Progress) -> None:
        cited_spans(self.corpus, [passage.row for passage in self.passages[:count]], progress)

    def rows(self, start: int, end: int) -> list[tuple[Any, ...]]:
        rows = []
        for passage, score in zip(self.passages[start:end], self._scores[start:end], strict=True):
            text = self.corpus.texts[passage.row]
            (place,) = cite(self.corpus, [passage.row], [passage.cited], Progress())
            rows.append(
                (text.file, text.value("author"), text.value("title"), text.year, place, score, passage.text)
            )
        return rows


@dataclass(frozen=True, kw_only=True)
class PassagesAnswer(Answer):
    table: BestPassages


@dataclass(frozen=True, kw_only=True)
class Passages(Search[PassagesAnswer]):
    """In which paragraphs are some words densest and most varied?"""

    words: tuple[str, ...] = option((), WORDS_MEANING)
    regex: bool = option(False, "each word is a regular expression")
    near: tuple[str, ...] = option((), "only passages that also have one of these words")
    thorough: bool = option(False, "search every text of a large corpus, not only the most promising")
    top: int | None = option(25, "at most this many passages", least=0)

    def compute(self, work: Work) -> PassagesAnswer:
        everything = self.searched(work)
        if not everything.has_text.any():
            raise UserError("These texts have only word counts, so they have no passages.")
        texts = everything.take(everything.has_text)
        sought = [work.get(Terms(entries=self.words, regex=self.regex))]
        sought += [work.get(Terms(entries=self.near))] if self.near else []
        search = _WindowSearch(work, texts, sought)
        promising, using = search.promising(self.thorough)
        wanted = texts.size if self.top is None else self.top
        scored = _Choosing(search, wanted).best(promising, work.progress)
        if wanted and not scored:
            lack = "both" if self.near else "these words, outside lists and tables"
            raise UserError(f"No passage of these texts has {lack}.")
        notes = unquotable_notes(everything)
        if len(promising) < using:
            notes.append(
                f"Of the {using:,} texts that use them, the {len(promising):,} most promising were searched."
            )
        near = f" near {listing(self.near)}" if self.near else ""
        return PassagesAnswer(
            title=f"The best passages for {listing(self.words)}{near}{self.where}",
            table=BestPassages(work.corpus, [each for each, _ in scored], [score for _, score in scored]),
            procedure=procedure(
                self.side_sentence,
                f"Stretches of {WINDOW} words were scored for {in_quotes(self.words)}: each different "
                "word added its rarity, weighted by the square root of its occurrences.",
                f"They had also to hold {in_quotes(self.near, 'or')}, scored likewise, and the two scores "
                "were combined by their geometric mean."
                if self.near
                else "",
                "The best were extended to whole paragraphs or sentences and scored again. Lists, tables "
                "and reprints were passed over.",
                f"To spread the choice, the score of each {search.owners.noun}’s nth passage was divided by "
                "√n."
                if search.owners.numbers.any()
                else "",
                *notes,
                f"The {counted(len(scored), 'best passage')} are given in the source’s own spelling."
                if len(scored) > 1
                else "",
            ),
            notes=tuple(notes),
        )


class _Hits(NamedTuple):
    starts: np.ndarray  # among a text's words
    ends: np.ndarray
    words: np.ndarray  # of a phrase, the rarer of its first and last


class _Window(NamedTuple):
    unit: int
    start: int  # its first hit, among the text's words
    end: int
    bounds: tuple[int, int]  # of what is in scope around it


class _WindowSearch:
    """Finds and scores stretches of texts for one set of terms, or for two that must meet."""

    def __init__(self, work: Work, texts: Units, sought: list[list[Term]]) -> None:
        self.texts, self.owners, self._work, self._sought = texts, texts.independent(), work, sought
        self._finders = [hits_of(texts, terms) for terms in sought]
        totals = work.corpus.index.totals
        self._words = [_key_words(terms, totals) for terms in sought]
        every = np.unique(np.concatenate(self._words))
        self._weights = np.zeros(len(totals))
        self._weights[every] = np.log1p(totals.sum() / totals[every])
        self._weights[every] /= self._weights[every].mean() if len(every) else 1
        self._hits: dict[int, list[_Hits]] = {}
        # What each text would score if all of it were one window, for each set of terms.
        self._whole_scores = [texts.columns(words).sqrt() @ self._weights[words] for words in self._words]

    @property
    def ceilings(self) -> np.ndarray:
        """For each text, a score that none of its windows passes."""
        return _combined(self._whole_scores)

    def promising(self, thorough: bool) -> tuple[list[int], int]:
        """The texts to search, and how many could have a passage."""
        texts, promise, cost = self.texts, np.ones(len(self.texts)), self.texts.lengths + _WORK_A_TEXT
        for terms, words, scores in zip(self._sought, self._words, self._whole_scores, strict=True):
            if not (uses := word_counts(texts, words)).any():
                raise absent(self._work, terms)
            # Between the rate, which favours short texts, and the count, which favours long ones.
            promise *= scores / (texts.lengths + 2000) ** 0.45
            cost = cost + _WORK_A_HIT * uses
        order = (-promise).argsort(kind="stable")[: np.count_nonzero(promise)]
        turns = ranks_within(self.owners.numbers[order])
        order = order[(-promise[order] / (1 + turns) ** 0.1).argsort(kind="stable")]
        is_small = texts.size <= _MOST_WORK // 2
        affordable = len(order) if thorough or is_small else cost[order].cumsum().searchsorted(_MOST_WORK) + 1
        return order[:affordable].tolist(), len(order)

    def _find(self, unit: int) -> list[_Hits]:
        texts, row, found = self.texts, int(self.texts.rows[unit]), []
        for finder in self._finders:
            starts, ends = finder.places(texts, unit)
            starts, ends = texts.in_text(unit, starts), texts.in_text(unit, ends - 1) + 1
            words = texts.corpus.index.words_at(row, starts)
            if (phrases := (ends - starts > 1).nonzero()[0]).size:
                last = texts.corpus.index.words_at(row, ends[phrases] - 1)
                is_rarer = self._weights.take(last) > self._weights.take(words[phrases])
                words[phrases[is_rarer]] = last[is_rarer]
            found.append(_Hits(starts, ends, words))
        return found

    def _scores(self, hits: list[_Hits], windows: list[np.ndarray], size: int) -> np.ndarray:
        each = [
            window_scores(at, of.words, self._weights, size) for of, at in zip(hits, windows, strict=True)
        ]
        return _combined(each)

    def windows(self, unit: int) -> Iterator[tuple[float, _Window]]:
        """The best of a text first. They overlap by half, and none crosses a long gap in the scope."""
        hits = self._hits[unit] = self._find(unit)
        _, starts, ends = next(self.texts.stretches(unit))
        apart = starts[1:] - ends[:-1] > _LONGEST_ASIDE
        starts, ends = starts[np.append(True, apart)], ends[np.append(apart, True)]
        spaced = [each.starts + WINDOW * starts.searchsorted(each.starts, "right") for each in hits]
        size = (int(ends[-1]) + WINDOW * (len(starts) + 2)) // WINDOW
        shifts = (0, WINDOW // 2)
        scores = np.concatenate(
            [self._scores(hits, [(each + shift) // WINDOW for each in spaced], size) for shift in shifts]
        )
        used = scores.nonzero()[0]
        for number in used[(-scores[used]).argsort(kind="stable")]:
            low = number % size * WINDOW - shifts[number // size]
            inside = [slice(*each.searchsorted((low, low + WINDOW))) for each in spaced]
            start = min(int(each.starts[at][0]) for each, at in zip(hits, inside, strict=True))
            end = max(int(each.ends[at].max()) for each, at in zip(hits, inside, strict=True))
            run = starts.searchsorted(start, "right") - 1
            bounds = max(int(starts[run]), start - _REACH), max(end, min(int(ends[run]), end + _REACH))
            yield float(scores[number]), _Window(unit, start, end, bounds)

    def passage(self, window: _Window) -> tuple[Passage, float]:
        around = Surroundings(self.texts.corpus, int(self.texts.rows[window.unit]), window.start, window.end)
        start, end = around.paragraph(window.start, window.end, window.bounds)
        hits = [
            _Hits(*(values[slice(*each.starts.searchsorted((start, end)))] for values in each))
            for each in self._hits[window.unit]
        ]
        score = self._scores(hits, [np.zeros(len(each.starts), np.intp) for each in hits], 1)[0]
        starts, ends, _ = np.concatenate(hits, axis=1)
        order = starts.argsort(kind="stable")
        passage = around.passage(start, end, (starts[order], ends[order]))
        return passage, float(score * min(1, _SCORED_LENGTH / (end - start)) ** 0.5)


def _combined(scores: list[np.ndarray]) -> np.ndarray:
    return scores[0] if len(scores) == 1 else 2 * np.sqrt(scores[0] * scores[1])


def _key_words(terms: list[Term], totals: np.ndarray) -> np.ndarray:
    """The single words, and the rarer end of each phrase."""
    ends = (
        min(slots[0], slots[-1], key=lambda slot: totals[slot].sum())
        for term in terms
        if term.known
        for slots in term.divisions
    )
    return np.unique(np.concatenate([np.zeros(0, np.intp), *ends]))


class _Candidate(NamedTuple):
    priority: float  # the lowest is taken first
    turn: int
    score: float
    window: _Window
    passage: Passage | None  # None until it has been read


class _Choosing:
    """A queue of each text's best window. Only its head is ever read, and then queues again by its score.

    A text joins the queue only once it could hold something better than the head.
    """

    def __init__(self, search: _WindowSearch, wanted: int) -> None:
        self._search, self._wanted, self._corpus = search, wanted, search.texts.corpus
        self._owners = search.owners.numbers.tolist() if search.owners.numbers.any() else None
        self._windows: dict[int, Iterator[tuple[float, _Window]]] = {}
        self._queue: list[_Candidate] = []
        self._turns = count()
        self._given: Counter[int] = Counter()  # by owner
        self._taken: dict[int, list[Passage]] = defaultdict(list)  # by row
        self._quoted: set[tuple[int, ...]] = set()  # the runs of words in what has been taken

    def best(self, units: list[int], progress: Progress) -> list[tuple[Passage, float]]:
        ceilings = self._search.ceilings[units]
        waiting = [(ceilings[at], units[at]) for at in (-ceilings).argsort(kind="stable")[::-1].tolist()]
        chosen: list[tuple[Passage, float]] = []
        while (self._queue or waiting) and len(chosen) < self._wanted:
            progress.report("Looking for the best passages", 1 - len(waiting) / len(units))
            if waiting and (not self._queue or waiting[-1][0] > -self._queue[0].priority + _ROUNDING):
                unit = waiting.pop()[1]
                self._windows[unit] = self._search.windows(unit)
                self._advance(unit)
                continue
            priority, _, score, window, passage = heapq.heappop(self._queue)
            if self._worth(score, window.unit) < -priority:
                self._push(score, window, passage)
            elif passage is None:
                self._advance(window.unit)
                passage, score = self._search.passage(window)
                self._push(score, window, passage)
            elif self._take(passage):
                chosen.append((passage, -priority))
                if self._owners:
                    self._given[self._owners[window.unit]] += 1
        return sorted(chosen, key=lambda each: -each[1])

    def _worth(self, score: float, unit: int) -> float:
        return score / (1 + self._given[self._owners[unit]]) ** 0.5 if self._owners else score

    def _push(self, score: float, window: _Window, passage: Passage | None) -> None:
        priority = -self._worth(score, window.unit)
        heapq.heappush(self._queue, _Candidate(priority, next(self._turns), score, window, passage))

    def _advance(self, unit: int) -> None:
        if following := next(self._windows[unit], None):
            self._push(*following, None)

    def _take(self, passage: Passage) -> bool:
        """Unless it overlaps another, is a list, or mostly reprints what has been taken."""
        row, start, end = passage.row, passage.start, passage.end
        if any(start < other.end and other.start < end for other in self._taken[row]):
            return False
        words = self._corpus.index.words(row, start, end).tolist()
        runs = {tuple(words[at : at + _REPRINTED_RUN]) for at in range(len(words) - _REPRINTED_RUN + 1)}
        if 3 * len(runs & self._quoted) > len(runs) or is_list(self._corpus, passage):
            return False
        self._taken[row].append(passage)
        self._quoted |= runs
        return True
