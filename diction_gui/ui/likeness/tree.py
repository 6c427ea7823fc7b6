"""The tree of texts as a view."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from diction_gui.methods.rows import row_noun
from diction_gui.methods.text_tree import TextTree, TextTreeAnswer
from diction_gui.methods.work import Result
from diction_gui.stats.delta import central_rows, marking_words
from diction_gui.ui.likeness.rows import GREY, describe_row, legend_of, pick_of, selected_rows, series_of
from diction_gui.ui.runner import Lane
from diction_gui.ui.session import Session
from diction_gui.ui.widgets.basics import column
from diction_gui.ui.widgets.dendrogram import TreeCanvas
from diction_gui.ui.widgets.dendrogram_figure import Outline, draw_tree
from diction_gui.ui.widgets.figure import Figure
from diction_gui.ui.widgets.legend import LegendStrip
from diction_gui.ui.widgets.view import View
from diction_gui.wording import counted

_SHOWN_WHOLE = 150  # a tree of more leaves opens branch by branch
_TOP_BRANCHES, _SUB_BRANCHES, _SMALL_BRANCH = 16, 6, 12
_SHOWN_SUPPORT, _DESCRIBED, _LABEL_WORDS = 0.5, 12, 4


class TextOutline(Outline):
    def __init__(self, answer: TextTreeAnswer) -> None:
        self._whole = answer.tree.leaves <= _SHOWN_WHOLE
        self.top_gutter = 190 if self._whole else 110
        self.widest_note = "" if self._whole else "100% · 00 speakers"
        self.show(answer)
        super().__init__(answer.tree, answer.tree.root)

    def show(self, answer: TextTreeAnswer) -> None:
        """Any answer with the same tree."""
        self.answer, self.legend, self._series = answer, legend_of(answer), series_of(answer)
        self._labels: dict[int, list[str]] = {}
        self.caption = "Ward's method: a fork further left joins less similar groups."
        if answer.support is not None:
            self.caption += " A number is a branch's support in per cent, shown from 50 where there is room."

    def rows(self, node: int) -> np.ndarray:
        return self.tree.order[self.tree.start[node] :][: self.tree.size[node]]

    def _typical(self, node: int) -> list[str]:
        """The names of a branch's rows, those nearest its centre first."""
        rows, profiles = self.rows(node), self.answer.profiles
        return [profiles.names[row] for row in rows[central_rows(profiles.scores[rows], _DESCRIBED)]]

    def labels(self, node: int) -> list[str]:
        """A branch is named by the words that set it apart, and its most typical rows."""
        if not self.is_branch(node):
            name = self.answer.profiles.names[node]
            return [name, name.partition(", in ")[0]]  # a speaker, without her play
        if node not in self._labels:
            profiles, typical = self.answer.profiles, self._typical(node)
            marking = marking_words(profiles.scores[self.rows(node)], _LABEL_WORDS)
            spellings = [profiles.spellings[word] for word in marking]
            words = [", ".join(spellings[:count]) for count in range(_LABEL_WORDS, 1, -1)]
            self._labels[node] = [*(f"{words[0]} — {'; '.join(typical[:count])}" for count in (2, 1)), *words]
        return self._labels[node]

    def parts(self, node: int) -> list[int]:
        if self._whole or self.tree.size[node] <= _SMALL_BRANCH:
            return super().parts(node)
        return self.tree.cut(node, _TOP_BRANCHES if node == self.root else _SUB_BRANCHES, _SMALL_BRANCH)

    def note(self, node: int) -> str:
        if not self.is_branch(node):
            return ""
        size, support = (
            counted(self.tree.size[node], row_noun(self.answer.profiles.division)),
            self.fork_note(node),
        )
        return f"{support}% · {size}" if support else size

    def fork_note(self, node: int) -> str:
        support = self.answer.support
        return f"{100 * support[node]:.0f}" if support is not None and support[node] >= _SHOWN_SUPPORT else ""

    def description(self, node: int) -> str:
        if not self.is_branch(node):
            return describe_row(self.answer.profiles, node)
        support, noun = self.answer.support, row_noun(self.answer.profiles.division)
        firmness = "" if support is None else f", together in {support[node]:.0%} of the resampled trees"
        return "\n".join([counted(self.tree.size[node], noun) + firmness, *self._typical(node)])

    def series(self, node: int) -> int:
        """A branch has the colour of two thirds of its rows."""
        counts = np.bincount(self._series[self.rows(node)])
        return int(counts.argmax()) if counts.max() >= 2 / 3 * counts.sum() else GREY

    def node_of(self, rows: np.ndarray) -> int:
        """The branch or leaf that has exactly these rows, or -1."""
        if not len(rows) or np.ptp(places := self.tree.start[rows]) != len(rows) - 1:
            return -1
        nodes = ((self.tree.start == places.min()) & (self.tree.size == len(rows))).nonzero()[0]
        return int(nodes[0]) if len(nodes) else -1


class TextTreeView(View):
    """The tree shows at once, and its support follows."""

    def __init__(self, session: Session, ask: Callable[[], TextTree]) -> None:
        self.canvas, self.legend = TreeCanvas(), LegendStrip()
        super().__init__(session, "text_tree", "Tree", ask, column(self.legend, self.canvas, gap=0))
        self.hint = "Click a name or a fork to select it."
        self.canvas.setAccessibleName("Tree of texts")
        self.canvas.chosen.connect(self._select)
        self._opened: list[int] | None = None  # in a saved view that has yet to be shown

    @property
    def outline(self) -> TextOutline:
        assert isinstance(self.canvas.outline, TextOutline)
        return self.canvas.outline

    def present(self, result: Result[TextTreeAnswer]) -> None:
        answer = result.answer
        if self.canvas.outline and self.outline.tree is answer.tree:
            self.outline.show(answer)
        else:
            self.canvas.show_outline(TextOutline(answer))
        self.legend.set(self.outline.legend)
        self.outline.lay_out()
        self.redisplay(result)
        if answer.support is None:
            supported = replace(result.request, resamples=None)  # type: ignore[call-arg]
            self.session.run(Lane.LONG, lambda w, p: w.answer(supported, p), self.receive, key=self)

    def redisplay(self, result: Result[TextTreeAnswer]) -> None:
        if self._opened is not None:
            self.outline.opened, self._opened = set(self._opened), None
            self.outline.lay_out()
        self.canvas.refit()
        self.canvas.mark(
            self.outline.node_of(selected_rows(result.answer.profiles, self.session.texts.scope))
        )

    def _select(self, node: int) -> None:
        self.session.select_texts(pick_of(self.outline.answer.profiles, self.outline.rows(node)))

    def state(self) -> Any:
        return sorted(self.outline.opened) if self.result and self._opened is None else self._opened

    def restore(self, state: Any) -> None:
        self._opened = state

    def figure(self) -> Figure | None:
        return Figure(self.result.answer.title, partial(draw_tree, self.outline)) if self.result else None

    def more_exports(self) -> dict[str, tuple[str, Callable[[Result[Any]], Callable[[], str]]]]:
        return {"Newick…": (".nwk", lambda result: result.answer.newick)}
