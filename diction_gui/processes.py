"""A child process that streams results, for work that holds the GIL, may crash or must be cancellable."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.context import get_spawning_popen
from types import ModuleType
from typing import Any

from diction_gui.errors import UserError
from diction_gui.progress import Progress

_MOST_CHILDREN = 60  # Windows waits on at most 63 handles at once
_STARTED, _RESULT, _RAISE = range(3)
_starting = threading.Lock()


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_CHILDREN)


def guard_linear_algebra() -> None:
    """Call before NumPy is loaded. On Windows, OpenBLAS's threads crash when two of ours share them."""
    if sys.platform == "win32":
        os.environ["OPENBLAS_NUM_THREADS"] = "1"


class Child:
    def __init__(self, produce: Callable[..., Iterable[Any]], *arguments: Any) -> None:
        # Forking saves starting Python again, but is safe only in a process without threads.
        alone = sys.platform == "linux" and threading.active_count() == 1 and "PySide6" not in sys.modules
        context: Any = multiprocessing.get_context("fork" if alone else "spawn")
        work = pickle.dumps((produce, arguments))
        self._started = False
        try:
            self.connection, theirs = context.Pipe()
            given = _HandedOver(theirs) if sys.platform == "win32" else theirs
            self._process = context.Process(target=_serve, args=(given,), daemon=True)
            with theirs, _without_main_script():
                self._process.start()
        except (OSError, AssertionError) as error:  # the second, in a worker of a pool of processes
            raise _cannot_start(str(error)) from error
        with suppress(OSError):  # if it has died, `receive` says so
            self.connection.send_bytes(work)

    def receive(self) -> list[Any]:
        """The next result, or none yet. Raises StopIteration after the last, and EOFError if it died."""
        try:
            kind, value = self.connection.recv()
        except (OSError, EOFError) as error:
            if self._started:
                raise EOFError from error
            self._process.join(1)
            raise _cannot_start(f"it ended with status {self._process.exitcode}") from error
        if kind == _RAISE:
            raise value
        self._started = True
        return [value] if kind == _RESULT else []

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


class _HandedOver:
    """A pipe's end that is put straight into the child, so that it closes however early that dies.

    On Windows the parent would keep it until the child fetched it, and so might wait for ever.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __reduce__(self) -> tuple[Any, ...]:
        starting: Any = get_spawning_popen()
        return type(self._connection), (starting.duplicate_for_child(self._connection.fileno()),)


def in_child(progress: Progress, produce: Callable[..., Iterable[Any]], *arguments: Any) -> Iterator[Any]:
    child = Child(produce, *arguments)
    try:
        while True:
            progress.check()
            if wait([child.connection], 0.05):  # on Windows, `poll` raises once the child has died
                yield from child.receive()
    except StopIteration:
        return
    except EOFError:
        raise UserError("The work stopped unexpectedly. The computer may have run out of memory.") from None
    finally:
        child.end()


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A spawned child would first run the user's script again, unless that has a `__main__` guard."""
    with _starting:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _cannot_start(reason: str) -> UserError:
    return UserError(
        f"Diction Atlas could not start a second process to do this work ({reason}). Close other programs "
        "and try again. If that does not help, security software may be blocking it."
    )


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C, and ends its children
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        produce, arguments = pickle.loads(connection.recv_bytes())
        connection.send((_STARTED, None))
        for value in produce(*arguments):
            connection.send((_RESULT, value))
        connection.send((_RAISE, StopIteration()))
    except (UserError, OSError, MemoryError) as error:
        connection.send((_RAISE, error))
    except Exception:
        connection.send((_RAISE, RuntimeError(traceback.format_exc())))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
