"""What the window needs of the process: its looks, its errors, and a turn at the interpreter."""

import gc
import importlib
import sys
import threading
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from diction_gui.resources import bundled
from diction_gui.ui import theme
from diction_gui.ui.dialogs.asking import show_error
from diction_gui.ui.menus import MenuBar
from diction_gui.ui.projects import settings
from diction_gui.ui.runner import Lane
from diction_gui.ui.window import Window

_SWITCH_SECONDS = 0.0003  # painting needs the GIL back many times over
_COLLECT_MS = 100
_SHOWN_MS = 300


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self._window: Window | None = None
        super().__init__(arguments)
        self.setApplicationName("Diction Atlas")
        self.setDesktopFileName("diction-atlas")
        self.setWindowIcon(QIcon(str(bundled("resources/icon.svg"))))
        self.styleHints().colorSchemeChanged.connect(self._dress)
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Garbage is collected on this thread only, so that no widget dies on a worker.
        gc.disable()
        self._collector = QTimer(self, interval=_COLLECT_MS)
        self._collector.timeout.connect(lambda: gc.collect(1))
        self.applicationStateChanged.connect(self._collect_all)
        self._collector.start()

    def open_window(self) -> Window:
        self._window = Window()
        self._window.setMenuBar(MenuBar(self._window))
        self._dress()  # only now, or each widget would be styled again at every change of parent
        self._window.show_as_left()
        sys.excepthook = self._report
        gc.freeze()  # what exists by now is never garbage, and need not be walked
        QTimer.singleShot(_SHOWN_MS, self._load_tests_of_significance)
        return self._window

    def _load_tests_of_significance(self) -> None:
        """So that the first click on a word need not wait for them, but not while a project is opening."""
        if self._window and self._window.session.runner.is_busy(Lane.CORPUS):
            QTimer.singleShot(_SHOWN_MS, self._load_tests_of_significance)
        else:
            threading.Thread(target=importlib.import_module, args=("scipy.stats",)).start()

    def _dress(self) -> None:
        theme.apply(str(settings().value("appearance", "system")))

    def _collect_all(self, state: Qt.ApplicationState) -> None:
        """With many texts this takes long enough to be felt, so it waits until the user looks away."""
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt) or not self._window:
            self.closeAllWindows()
        else:
            show_error(self._window, error)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self._window:  # how macOS hands over a double-clicked file
            self._window.take([Path(event.file())])
        return super().event(event)
