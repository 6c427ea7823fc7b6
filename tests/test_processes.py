import multiprocessing
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from diction_gui import processes
from diction_gui.errors import UserError
from diction_gui.index.reading import CountingJob, count_locally
from diction_gui.progress import Progress

UNGUARDED = """
import threading
from diction_gui.processes import in_child
from diction_gui.progress import Progress

threading.Thread(target=threading.Event().wait, daemon=True).start()  # so that children are spawned
print("once", list(in_child(Progress(), range, 3)))
"""
TWO_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module

sys.argv[1:], program = ["--help"], sys.argv[1]
with suppress(SystemExit):
    import_module(program).main()
import numpy as np

rows = np.random.default_rng(0).random((400, 400))
square = rows @ rows.T
with ThreadPoolExecutor(2) as pool:
    found = list(pool.map(lambda _: np.linalg.eigh(square)[0].sum(), range(12)))
sys.exit(not np.allclose(found, square.trace()))
"""


@pytest.mark.parametrize("program", ["diction_gui.ui.main", "diction_gui.cli.main"])
def test_two_threads_can_do_linear_algebra_at_once(program, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    done = subprocess.run([sys.executable, "-c", TWO_AT_ONCE, program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_script_needs_no_main_guard(tmp_path, monkeypatch):
    (tmp_path / "script.py").write_text(UNGUARDED)
    monkeypatch.setenv("PYTHONPATH", str(Path(processes.__file__).parents[1]))
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == ("once [0, 1, 2]\n", "")


def test_a_child_that_cannot_start_is_one_error(tmp_path, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    list(processes.in_child(Progress(), range, 0))  # starts multiprocessing's own helper while it still can
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "nowhere"))
    job = CountingJob(len, [f"file {number}" for number in range(50_000)], [1] * 50_000, False)
    with pytest.raises(UserError, match="could not start a second process"):
        list(count_locally(job, tmp_path, Progress()))
    assert not multiprocessing.active_children()


def test_a_child_that_died_before_it_was_heard_from_again_is_reported():
    results = processes.in_child(Progress(), map, eval, ["1", "__import__('os')._exit(1)"])
    assert next(results) == 1
    for child in multiprocessing.active_children():
        child.join(60)
    with pytest.raises(UserError, match="stopped unexpectedly"):
        next(results)


def test_windows_can_wait_on_every_child(monkeypatch):
    monkeypatch.setattr(processes.os, "sched_getaffinity", lambda _: range(128), raising=False)
    assert processes.usable_cores() == 60
