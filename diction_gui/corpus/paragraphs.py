"""Cuts a readable passage out of a text: whole paragraphs, speeches, lines of verse or sentences."""

import re
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from diction_gui.corpus.corpus import Corpus
from diction_gui.index.passages import read_stretch

_STOP = r"(?:\.|!|\?|…|。|！|？|؟)(?:[\"')\]_*]|’|”|」| ?»)*"
_SENTENCE = 2
# Where a passage may begin or end, from the weakest break to the strongest.
_BREAKS = [
    re.compile(pattern.encode()) for pattern in (r"[;:\n]", _STOP, rf"{_STOP}[ \r]*\n", r"\n[ \t\r]*\n")
]
# A line that is only a speaker's name or a heading belongs with the next.
_LABEL = re.compile(rb"(?m)^(?:[A-Z][A-Z .:]{1,40}|[A-Z][a-z]{1,15}[.:]?(?: [A-Z][a-z]{1,15})?[.:])\r?\n")
_BLOCK = re.compile(rb"(?:[ \t]*\S[^\n]*(?:\n|\Z))+")  # lines with no blank one among them
_CLOSING = re.compile(r"(?:[.!?,;:\"')\]_*-]|\xc2\xa0|…|—|’|”|。|！|？|؟|」|»| (?=[!?;:]|»))*".encode())
_OPENING = re.compile(r"(?:[\"'(\[_*]|‘|“|„|「|« ?|¿|¡|(?<=\n)— ?)*\Z".encode())
_DIVISION = re.compile(r"(?:-|¬|⸗|‐|\xc2\xad)\s+".encode())
_LAYOUT_WORDS = 150  # on each side: enough to tell verse from prose
# In characters. A line of English verse begins with a capital, so its prose is known in narrower columns.
_NARROWEST_PROSE, _NARROWEST_ENGLISH_PROSE, _WIDEST_LINE = 55, 30, 100
_MOST_GAP_BYTES = 200


@dataclass(frozen=True)
class Passage:
    row: int
    start: int  # places among the text's words
    end: int
    cited: int  # the first word that is not a speaker's name
    text: str  # with a line break only where verse, a speech or a paragraph has one
    marks: tuple[tuple[int, int], ...] = ()  # the characters of the words that are lit


class Surroundings:
    """The source's own text around some of its words."""

    def __init__(self, corpus: Corpus, row: int, start: int, end: int) -> None:
        index = corpus.index
        self._corpus, self._row = corpus, row
        self._first, past = max(0, start - _LAYOUT_WORDS), min(int(index.lengths[row]), end + _LAYOUT_WORDS)
        tokens = index.token_numbers(row, np.arange(self._first, past + 1))
        stretch = read_stretch(index, corpus.store, row, int(tokens[0]), int(tokens[-1]))
        self._starts, self._ends = stretch.span(tokens[:-1], tokens[1:])
        is_english = index.languages[row] == "en"
        running = _unwrapped(stretch.buffer, _NARROWEST_ENGLISH_PROSE if is_english else _NARROWEST_PROSE)
        for word in (np.diff(tokens) > 1).nonzero()[0]:  # it was divided at the end of a line
            whole = slice(self._starts[word], self._ends[word])
            running[whole] = _DIVISION.sub(lambda found: bytes(len(found[0])), running[whole])
        self._buffer = bytes(running)
        self._opens = np.append(index.places[row].tokens[tokens[:-1]] & 1, [1]).astype(bool)

    @cached_property
    def _labels(self) -> dict[int, int]:
        """For the first word of each label, the first word after it."""
        spans = [match.span() for match in _LABEL.finditer(self._buffer)]
        return dict(self._starts.searchsorted(spans).tolist())

    @cached_property
    def _breaks(self) -> np.ndarray:
        """The strength of the break before each word, and after the last."""
        strengths = np.zeros(len(self._starts) + 1, np.intp)
        for strength, pattern in enumerate(_BREAKS, 1):
            found = [match.start() for match in pattern.finditer(self._buffer)]
            following = self._starts.searchsorted(found, "right")
            strengths[following[self._opens[following] | (strength < _SENTENCE)]] = strength  # not at "Mr."
        strengths[list(self._labels.values())] = 0
        strengths[[0, -1]] = len(_BREAKS)
        return strengths

    def _widened(self, start: int, end: int, bounds: tuple[int, int], strongest: int) -> tuple[int, int]:
        """Out to the nearest of the strongest breaks within the bounds. One `strongest` is enough."""
        breaks, first = self._breaks.clip(max=strongest), self._first
        before = breaks[max(bounds[0] - first, 0) : start - first + 1][::-1]
        after = breaks[end - first : bounds[1] - first + 1]
        return (
            start - int(before.argmax() if before.any() else len(before) - 1),
            end + int(after.argmax() if after.any() else len(after) - 1),
        )

    def paragraph(self, start: int, end: int, bounds: tuple[int, int]) -> tuple[int, int]:
        return self._widened(start, end, bounds, len(_BREAKS))

    def sentence(self, start: int, end: int, bounds: tuple[int, int]) -> tuple[int, int]:
        """Without the name of its speaker."""
        opening, end = self._widened(start, end, bounds, _SENTENCE)
        return min(start, self._past_label(opening)), end

    def _past_label(self, place: int) -> int:
        word = place - self._first
        while self._labels.get(word, word) > word:
            word = self._labels[word]
        return self._first + word

    def passage(self, start: int, end: int, lit: tuple[np.ndarray, np.ndarray] | None = None) -> Passage:
        """With the punctuation that clings to its ends. `lit` gives where some hits start and end."""
        buffer, first = self._buffer, self._first
        low, high = int(self._starts[start - first]), int(self._ends[end - first - 1])
        before = int(self._ends[start - first - 1]) if start > first else 0
        opening = _OPENING.search(buffer, max(before, low - _MOST_GAP_BYTES), low)
        closing = _CLOSING.match(buffer, high, high + _MOST_GAP_BYTES)
        assert opening and closing
        cuts = [opening.start()]
        for hit_start, hit_end in zip(*lit, strict=True) if lit else ():
            if start <= hit_start and hit_end <= end and self._starts[hit_start - first] >= cuts[-1]:
                cuts += [self._starts[hit_start - first], self._ends[hit_end - first - 1]]
        text, edges = "", []
        for low, high in zip(cuts, [*cuts[1:], closing.end()], strict=True):
            text += _laid_out(buffer[low:high])
            edges.append(len(text))
        cited = min(self._past_label(start), end - 1)
        return Passage(self._row, start, end, cited, text, tuple(zip(edges[::2], edges[1::2], strict=False)))


def _laid_out(source: bytes) -> str:
    text = source.replace(b"\0", b"").decode(errors="ignore")
    return re.sub(r"\s+", lambda space: "\n" if "\n" in space[0] else " ", text)


def _unwrapped(source: bytes, narrowest: int) -> bytearray:
    """With spaces for the line ends that are there only because a line of prose was full."""
    running, wrapped, full = bytearray(source), [], []
    for block in _BLOCK.finditer(source):
        lines = [line.strip() for line in block[0].decode(errors="replace").strip().split("\n")]
        widths = [len(line) for line in lines[:-1]]
        if not widths or not narrowest <= max(widths) <= _WIDEST_LINE:
            continue
        continued = sum(line[:1].isalpha() and not line[:1].isupper() for line in lines[1:])
        if 3 * continued >= len(widths) and median(widths[1:] or widths) > 0.75 * max(widths):
            wrapped.append(block)
        elif min(widths) > _NARROWEST_PROSE:
            full.append(block)  # its lines may begin with capitals by chance
    for block in wrapped + full if wrapped else ():
        inner = block[0].rstrip()
        running[block.start() : block.start() + len(inner)] = inner.replace(b"\n", b" ")
    return running
