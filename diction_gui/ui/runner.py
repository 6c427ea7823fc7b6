"""Runs work on background threads and hands the results back to the window's thread."""

import ctypes
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from time import monotonic
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from diction_gui.errors import CancelledError
from diction_gui.progress import Progress


class Lane(Enum):
    CLICK = "click"
    LONG = "long"
    CORPUS = "corpus"  # changes to the corpus, one at a time and in order
    SAVE = "save"  # small writes, in order, which are never cancelled


_THREADS = {Lane.CLICK: 3, Lane.LONG: 2, Lane.CORPUS: 1, Lane.SAVE: 1}
_LONG_SECONDS = 0.4


@dataclass(eq=False)
class Task:
    lane: Lane
    key: Hashable | None
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    cancellable: bool
    activity: str = "Working"
    fraction: float = 0.0
    started: float = field(default_factory=monotonic)
    replaced: bool = False
    future: Future[None] = field(init=False)

    def __post_init__(self) -> None:
        self.progress = Progress(self._hear)

    def _hear(self, activity: str, fraction: float) -> None:
        self.activity, self.fraction = activity, fraction


class TaskRunner(QObject):
    busy_changed = Signal()
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pools = {lane: ThreadPoolExecutor(count, lane.value) for lane, count in _THREADS.items()}
        self.tasks: list[Task] = []
        self._closed = False
        self._free = threading.Event()
        self._free.set()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        lane: Lane,
        job: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
        key: Hashable | None = None,
        cancellable: bool = True,
    ) -> None:
        """A task replaces the one with the same key, which is cancelled and never heard from."""
        if self._closed:
            return
        self.forget(key)
        task = Task(lane, key, done, failed, cancellable and lane is not Lane.SAVE)
        self.tasks.append(task)
        task.future = self._pools[lane].submit(self._work, task, job)
        self.busy_changed.emit()

    @contextmanager
    def held(self) -> Iterator[None]:
        """New tasks wait a moment, as each would slow the window's thread by taking turns at the GIL."""
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()

    def forget(self, key: Hashable | None) -> None:
        for task in self.tasks:
            if key is not None and task.key == key:
                task.replaced = True
                task.progress.cancel()

    def is_running(self, key: Hashable) -> bool:
        return any(task.key == key and not task.replaced for task in self.tasks)

    def is_busy(self, *lanes: Lane) -> bool:
        return any(task.lane in lanes for task in self.tasks)

    def finish_writing(self) -> None:
        """Cancel an import, and wait until every write has been heard from."""
        while writes := [task for task in self.tasks if task.lane in (Lane.CORPUS, Lane.SAVE)]:
            for task in writes:
                if task.cancellable:
                    task.progress.cancel()
            wait([task.future for task in writes])
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def cancel(self) -> None:
        for task in self.tasks:
            if task.cancellable:
                task.progress.cancel()

    def close(self) -> None:
        """Waits for what must be saved."""
        self._closed = True
        self.cancel()
        for pool in self._pools.values():
            pool.shutdown()
        self.tasks.clear()

    def _work(self, task: Task, job: Callable[[Progress], Any]) -> None:
        self._free.wait(_LONG_SECONDS)
        try:
            task.progress.check()
            self._finished.emit((task, job(task.progress), None))
        except CancelledError:
            self._finished.emit((task, None, CancelledError()))  # without the frames, and the arrays in them
        except Exception as error:
            self._finished.emit((task, None, error))
        if task.lane in (Lane.LONG, Lane.CORPUS) or monotonic() - task.started > _LONG_SECONDS:
            _return_freed_memory()

    def _deliver(self, outcome: tuple[Task, Any, Exception | None]) -> None:
        task, value, error = outcome
        if self._closed:
            return
        self.tasks.remove(task)
        try:
            if not task.replaced:
                task.failed(error) if error else task.done(value)
        finally:
            self.busy_changed.emit()


def _return_freed_memory() -> None:
    """glibc keeps what each thread has freed, which comes to hundreds of megabytes after a few long jobs."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
