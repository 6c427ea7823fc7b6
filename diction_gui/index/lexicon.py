"""Modern English words and their frequencies, from the lists that ship with symspellpy and simplemma."""

import functools
import io
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

import numpy as np

from diction_gui.index.interner import Interner
from diction_gui.index.strings import PADDING, Strings
from diction_gui.resources import library_folder

_SIMPLEMMA_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs"}  # where they are not ours
_PAIR_SCALE = 64  # every count in the list of pairs is a multiple of this, unlike those of the words


def _word_list() -> Path:
    return library_folder("symspellpy") / "frequency_dictionary_en_82_765.txt"


@functools.cache
def english() -> dict[str, int]:
    cells = _word_list().read_text(encoding="utf-8-sig").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def commonest_english(count: int) -> list[str]:
    """The first words of `english()`, without the cost of loading it."""
    with _word_list().open(encoding="utf-8-sig") as lines:
        return [line.partition(" ")[0] for line in islice(lines, count)]


def is_english(words: Strings) -> np.ndarray:
    """Which words are in `english()`, without the cost of loading it."""
    return _listed().find(words) >= 0


@functools.cache
def _listed() -> Interner:
    buffer = b"\n" + _word_list().read_bytes().removeprefix(b"\xef\xbb\xbf").strip() + PADDING
    data, listed = np.frombuffer(buffer, np.uint8)[: -len(PADDING)], Interner()
    listed.add_spans(buffer, (data == ord("\n")).nonzero()[0] + 1, (data == ord(" ")).nonzero()[0])
    return listed


@functools.cache
def rare_words() -> frozenset[str]:
    """simplemma's English forms, which are many more, but have no frequencies."""
    return frozenset(word.lower() for word in lemma_dictionary("en"))


def has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    # Its Middle English is too unsound: "was" is given as "whos", and "his" as "hit".
    return language != "enm" and _SIMPLEMMA_CODES.get(language, language) in SUPPORTED_LANGUAGES


def lemma_dictionary(language: str) -> Mapping[str, str]:
    """simplemma's lemma for each form of a language. It is not kept, as it may take 100 MB."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(_SIMPLEMMA_CODES.get(language, language))


def english_pairs() -> Iterator[tuple[str, str, float]]:
    """Common pairs of neighbouring words, counted on the scale of `english()`."""
    path = library_folder("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
    # Read in one go: many small reads would keep the window's thread from its turn.
    for line in io.StringIO(path.read_text(encoding="utf-8-sig")):
        first, second, count = line.split()
        yield first, second, int(count) / _PAIR_SCALE
