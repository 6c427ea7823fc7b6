"""Remembers recent results, within a budget of memory."""

import mmap
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from diction_gui.progress import Progress

T = TypeVar("T")
_MOST_ENTRIES = 200
_SHARED = ("Corpus", "Index", "Vocabulary")  # they outlive any result, so they cost it nothing


class Memo:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._entries: dict[Hashable, tuple[Any, dict[int, int]]] = {}  # the last used comes last
        self._running: dict[Hashable, threading.Event] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T], progress: Progress) -> T:
        """If another thread is computing the same, wait for it."""
        while True:
            with self._lock:
                if entry := self._entries.pop(key, None):
                    self._entries[key] = entry
                    return entry[0]
                running = self._running.get(key)
                if running is None:
                    self._running[key] = threading.Event()
                    break
            running.wait(0.02)
            progress.check()
        try:
            value = compute()
            self._keep(key, value)
            return value
        finally:
            with self._lock:
                self._running.pop(key).set()

    def _keep(self, key: Hashable, value: Any) -> None:
        arrays = _arrays_in(value)
        with self._lock:
            self._entries[key] = value, arrays
            while len(self._entries) > 1 and (
                len(self._entries) > _MOST_ENTRIES or self._size() > self.budget
            ):
                del self._entries[next(iter(self._entries))]

    def _size(self) -> int:
        return sum(
            {key: size for _, arrays in self._entries.values() for key, size in arrays.items()}.values()
        )


def _arrays_in(value: Any) -> dict[int, int]:
    """The bytes of each large array that a value holds, by identity, so that shared ones count once."""
    sizes, seen, pending = {}, set(), [value]
    while pending:
        each = pending.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, np.ndarray):
            if isinstance(each.base, np.ndarray):
                pending.append(each.base)
            elif each.nbytes > 100_000 and not isinstance(each.base, mmap.mmap):
                sizes[id(each)] = each.nbytes
        elif isinstance(each, tuple | list | dict):
            pending += list(each.values() if isinstance(each, dict) else each)[:30]
        elif hasattr(each, "__dict__") and type(each).__name__ not in _SHARED:
            pending += list(vars(each).values())
    return sizes
