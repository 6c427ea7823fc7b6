"""Opens, creates, renames and closes projects, and remembers the recent ones."""

import itertools
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from diction_gui.paths import real_path
from diction_gui.progress import Progress
from diction_gui.store.folders import settings_file, untitled_folder
from diction_gui.store.project import discard_if_empty
from diction_gui.store.records import StoredText
from diction_gui.store.storage import SUFFIX
from diction_gui.ui.runner import Lane
from diction_gui.ui.session import Session, ignore
from diction_gui.workspace.facets import Facets
from diction_gui.workspace.sample import add_sample
from diction_gui.workspace.workspace import Workspace

_RECENT = 10


def settings() -> QSettings:
    return QSettings(str(settings_file()), QSettings.Format.IniFormat)


def is_untitled(path: Path) -> bool:
    return path.parent == untitled_folder()


class Projects(QObject):
    leaving = Signal()
    opened = Signal()

    def __init__(self, session: Session, may_leave: Callable[[], bool]) -> None:
        """`may_leave` sees to the unsaved work in the open project, and says whether to go on."""
        super().__init__(session)
        self._session, self._may_leave = session, may_leave
        self._opening: list[Callable[[], None]] | None = None  # what waits for a project that is being opened
        self._unshown: list[Workspace] = []

    @property
    def path(self) -> Path | None:
        return self._session.workspace.project.path if self._session.workspace else None

    def recent(self) -> list[Path]:
        """Untitled projects are always listed, as the user has no other way to find them."""
        listed = [Path(each) for each in str(settings().value("recent", "")).splitlines()]
        return [
            path
            for path in dict.fromkeys([*listed, *sorted(untitled_folder().glob(f"[!.]*{SUFFIX}"))])
            if path.is_file()
        ]

    def reopen_last(self) -> None:
        if last := str(settings().value("last", "")):
            self.open(Path(last))

    def open(self, path: Path, then: Callable[[], None] | None = None, create: bool = False) -> None:
        if self._opening is not None:
            self._opening.append(lambda: self.open(path, then, create))
            return
        if self.path and real_path(path) == real_path(self.path):
            if then:
                then()
            return
        if not self._may_leave():
            return
        self._opening = [then] if then else []

        def load(progress: Progress) -> tuple[Workspace, Facets]:
            progress.report("Opening the project")
            self._unshown.append(workspace := Workspace.open(path.absolute(), progress, create))
            return workspace, Facets.of(workspace.corpus, progress)

        def show(outcome: tuple[Workspace, Facets]) -> None:
            self._unshown.remove(outcome[0])
            self._switch(*outcome)
            waiting, self._opening = self._opening or [], None
            for action in waiting:
                action()

        def fail(error: Exception) -> None:
            self._opening = None
            self._remember()
            self._session.fail(error)

        self._session.runner.run(Lane.CORPUS, load, show, fail)

    def add(self, sources: Sequence[Path]) -> None:
        """Into the open project, or else into a new one that is saved until the user gives it a place."""
        if self._opening is not None:
            self._opening.append(lambda: self.add(sources))
        elif self._session.workspace:
            self._session.import_texts(lambda workspace, progress: workspace.add(sources, progress))
        else:
            first = sources[0].absolute()
            name = re.sub(
                r"[^\w -]+", " ", (first if first.is_dir() or len(sources) == 1 else first.parent).stem
            )
            stems = (f"{name.strip()[:60] or 'Untitled'}{f' {n}' * (n > 1)}" for n in itertools.count(1))
            path = next(
                path for stem in stems if not (path := untitled_folder() / f"{stem}{SUFFIX}").exists()
            )
            self.open(path, lambda: self.add(sources), create=True)

    def open_sample(self) -> None:
        def fill() -> None:
            if not self._session.records(StoredText):
                self._session.import_texts(add_sample)

        self.open(untitled_folder() / f"State of the Union{SUFFIX}", fill, create=True)

    def save_as(self, path: Path) -> None:
        old = self.path

        def copy(workspace: Workspace, progress: Progress) -> None:
            progress.report("Saving")
            workspace.project.save_as(path)
            if old and is_untitled(old) and not workspace.project.storage.is_at(old):
                old.unlink(missing_ok=True)

        self.leaving.emit()
        self._session.change(copy, lambda _: self._remember())

    def close(self, delete: bool = False) -> None:
        if delete or self._may_leave():
            self._switch(None, Facets(), delete)

    def _switch(self, workspace: Workspace | None, facets: Facets, delete: bool = False) -> None:
        session, old = self._session, self._session.workspace
        if old:
            self.leaving.emit()
            session.runner.cancel()
            # Through both lanes that write, so that it is closed only after all their work.
            session.runner.run(
                Lane.SAVE,
                ignore,
                lambda _: session.runner.run(
                    Lane.CORPUS, lambda _: self._release(old, delete), ignore, session.fail, cancellable=False
                ),
                session.fail,
            )
            self._unshown.append(old)
        with session.runner.held():
            session.show(workspace, workspace.corpus if workspace else None, facets)
            self._remember()
            self.opened.emit()

    def _release(self, workspace: Workspace, delete: bool = False) -> None:
        """An untitled project that holds nothing is not worth keeping."""
        self._unshown.remove(workspace)
        workspace.close()
        path = workspace.project.path
        if path and is_untitled(path) and path != self.path and path.exists():
            if delete:
                path.unlink()
            elif workspace.project.is_empty():
                discard_if_empty(path)

    def shut_down(self) -> None:
        session = self._session
        if session.workspace:
            self.leaving.emit()
        session.runner.close()
        if session.workspace:
            if session.workspace.project.is_empty():
                settings().setValue("last", "")
            self._unshown.append(session.workspace)
            session.workspace = None
        for workspace in list(self._unshown):
            self._release(workspace)

    def _remember(self) -> None:
        store = settings()
        store.setValue("last", str(self.path or ""))
        if self.path:
            store.setValue(
                "recent", "\n".join(map(str, list(dict.fromkeys([self.path, *self.recent()]))[:_RECENT]))
            )
