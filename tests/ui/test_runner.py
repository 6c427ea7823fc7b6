import threading
import time

import pytest
from PySide6.QtCore import QObject

from diction_gui.errors import CancelledError
from diction_gui.ui.runner import Lane, TaskRunner
from tests.ui.driver import wait_until


@pytest.fixture
def runner(qapp):
    owner = QObject()
    made = TaskRunner(owner)
    yield made
    made.close()


def until_cancelled(progress):
    while True:
        progress.check()
        time.sleep(0.001)


def test_a_job_runs_elsewhere_and_its_result_or_error_arrives_on_this_thread(runner):
    heard, here = [], threading.current_thread()

    def hear(value):
        heard.append((value, threading.current_thread()))

    runner.run(Lane.SAVE, lambda _: threading.current_thread() is here, hear, hear)
    runner.run(Lane.SAVE, lambda _: 1 / 0, hear, lambda error: hear(type(error)))
    wait_until(lambda: not runner.tasks)
    assert heard == [(False, here), (ZeroDivisionError, here)]


@pytest.mark.parametrize("finished", [False, True])
def test_a_replaced_task_is_never_heard_from(runner, finished):
    heard = []
    runner.run(
        Lane.CLICK, (lambda _: "old") if finished else until_cancelled, heard.append, heard.append, "view"
    )
    if finished:
        runner.tasks[0].future.result()
    runner.run(Lane.CLICK, lambda _: "new", heard.append, heard.append, "view")
    assert runner.is_running("view")
    wait_until(lambda: not runner.tasks)
    assert heard == ["new"] and not runner.is_running("view")


def test_long_jobs_keep_no_click_waiting_and_cancel_spares_saves(runner):
    heard, gate = [], threading.Event()
    for _ in range(3):
        runner.run(Lane.LONG, until_cancelled, heard.append, lambda error: heard.append(type(error)))
    runner.run(
        Lane.SAVE,
        lambda progress: gate.wait(20) and (progress.check() or "saved"),
        heard.append,
        heard.append,
    )
    runner.run(Lane.CLICK, lambda _: "click", heard.append, heard.append)
    wait_until(lambda: heard)
    runner.cancel()
    wait_until(lambda: not runner.is_busy(Lane.LONG))
    gate.set()
    wait_until(lambda: not runner.tasks)
    assert heard == ["click", *[CancelledError] * 3, "saved"]


def test_finishing_cancels_an_import_and_hears_every_write_even_those_that_follow(runner):
    heard = []

    def then_save(value):
        heard.append(value)
        runner.run(Lane.SAVE, lambda _: "save", heard.append, heard.append)

    runner.run(Lane.CORPUS, until_cancelled, heard.append, lambda error: heard.append(type(error)))
    runner.run(Lane.CORPUS, lambda _: "edit", then_save, heard.append, cancellable=False)
    runner.finish_writing()
    assert heard == [CancelledError, "edit", "save"]


def test_closing_waits_for_saves_in_order_and_then_takes_no_more(runner):
    saved = []
    for number in range(20):
        runner.run(Lane.SAVE, lambda _, number=number: saved.append(number), print, print)
    runner.close()
    runner.run(Lane.SAVE, lambda _: saved.append("late"), print, print)
    assert saved == list(range(20)) and not runner.tasks


def test_a_held_task_starts_once_the_window_is_ready(runner, monkeypatch):
    monkeypatch.setattr("diction_gui.ui.runner._LONG_SECONDS", 60)
    started = threading.Event()
    with runner.held():
        runner.run(Lane.CLICK, lambda _: started.set(), repr, repr)
        assert not started.wait(0.05)
    assert started.wait(10)
