"""`diction-gui`. Child processes import this module too, so it leaves Qt until it is needed."""

import argparse
import gc
import multiprocessing
import sys
from pathlib import Path

from diction_gui.processes import guard_linear_algebra
from diction_gui.ui.offscreen import find_fonts


def main() -> int:
    multiprocessing.freeze_support()
    guard_linear_algebra()
    parser = argparse.ArgumentParser(prog="diction-gui", description="Opens Diction Atlas.")
    parser.add_argument(
        "sources", nargs="*", type=Path, metavar="SOURCE", help="folders, files, archives or a project"
    )
    parser.add_argument(
        "--self-check", type=Path, metavar="PICTURE.png", help="open the sample, save a picture, and exit"
    )
    given = parser.parse_args()
    gc.disable()  # the application collects garbage itself, and imports make none
    find_fonts()
    if given.self_check:
        from diction_gui.ui.self_check import self_check

        return self_check(given.self_check)

    from diction_gui.ui.application import Application

    app = Application(sys.argv[:1])
    window = app.open_window()
    window.take(given.sources) if given.sources else window.projects.reopen_last()
    return app.exec()
