"""Reads and counts on every core, in child processes that may crash or be cancelled without harm."""

import heapq
import math
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic
from typing import Any

import numpy as np

from diction_gui.errors import UserError
from diction_gui.index.detection import detect_language
from diction_gui.index.languages import main_language
from diction_gui.index.stored import Content, content_of
from diction_gui.index.word_rules import WordRule, rule_for
from diction_gui.index.writer import ShardWriter
from diction_gui.processes import Child, usable_cores
from diction_gui.progress import Progress
from diction_gui.readers.document import Document, MetadataTable, Span

_LEAST_JOB_BYTES, _MOST_JOB_BYTES = 4 << 20, 256 << 20
_BYTES_AN_ITEM = 4000  # what opening a file costs, in bytes of text
_SECONDS_A_LOT = 0.05


@dataclass(frozen=True)
class ReadText:
    content: Content
    fields: Mapping[str, str]
    part: str
    spans: tuple[Span, ...]
    warning: str


Outcome = list[ReadText] | MetadataTable | UserError
Loader = Callable[[Any], list[Document] | MetadataTable]


@dataclass(frozen=True)
class CountingJob:
    """Items, such as files, that `load` turns into documents, and that one process counts."""

    load: Loader
    items: Sequence[Any]
    sizes: Sequence[int]
    keep_text: bool
    fatal: frozenset[int] = frozenset()  # the items that are known to crash their reader


@dataclass(frozen=True)
class CountedJob:
    outcomes: list[tuple[Any, Outcome]]
    folder: Path  # which holds their shards, one for each word rule, and nothing else


CountingRunner = Callable[[CountingJob, Path, Progress], Generator[CountedJob, None, None]]


def count_job(job: CountingJob, folder: Path) -> Iterator[Outcome]:
    """Each item's outcome. The shards are in the folder once the last has been taken."""
    writers: dict[WordRule, ShardWriter] = {}
    for number, item in enumerate(job.items):
        try:
            if number in job.fatal:
                raise UserError("It is damaged, or too large for this computer: reading it crashed twice.")
            loaded = job.load(item)
        except UserError as error:
            yield error
            continue
        except Exception as error:  # whatever a library makes of a bad file, the others are still wanted
            yield UserError(f"It could not be read, and may be damaged ({type(error).__name__}).")
            continue
        if isinstance(loaded, MetadataTable):
            yield loaded
            continue
        # Spans are traced through their text, so a text that has any is always kept.
        texts = [
            ReadText(
                content_of(each, job.keep_text or bool(each.spans)),
                each.fields,
                each.part,
                each.spans,
                each.warning,
            )
            for each in loaded
        ]
        for text, document in zip(texts, loaded, strict=True):
            found = detect_language(document)
            rule = rule_for(main_language(document.fields.get("language", "")) or found)
            if rule not in writers:
                writers[rule] = ShardWriter(folder / rule.name, rule)
            writers[rule].add(text.content.digest, document, found)
        yield texts
    for writer in writers.values():
        writer.finish()


def _in_lots(job: CountingJob, folder: Path, seconds: float) -> Iterator[list[Outcome]]:
    """The outcomes of so many seconds at a time, as waking the parent costs more than reading a poem."""
    lot, due = [], 0.0
    for outcome in count_job(job, folder):
        lot.append(outcome)
        if monotonic() >= due:
            yield lot
            lot, due = [], monotonic() + seconds
    yield lot


def split_job(job: CountingJob, workers: int) -> list[CountingJob]:
    """Jobs of equal weight, as many as keep the workers busy.

    Each item, from the largest down, goes to the lightest job. All thus get a like mix, and end together.
    """
    total = sum(job.sizes) + _BYTES_AN_ITEM * len(job.sizes)
    count = min(math.ceil(total / _LEAST_JOB_BYTES), workers * math.ceil(total / (workers * _MOST_JOB_BYTES)))
    loads = [(0, number) for number in range(count)]
    shares: list[list[int]] = [[] for _ in loads]
    for item in np.argsort(job.sizes, kind="stable")[::-1].tolist():
        load, number = loads[0]
        shares[number].append(item)
        heapq.heapreplace(loads, (load + job.sizes[item] + _BYTES_AN_ITEM, number))
    return [
        CountingJob(job.load, [job.items[n] for n in share], [job.sizes[n] for n in share], job.keep_text)
        for share in map(sorted, shares)
        if share
    ]


@dataclass
class _Attempt:
    job: CountingJob
    folder: Path
    seconds_a_lot: float = _SECONDS_A_LOT  # none after a death, so that the next one shows its item
    died_at: int | None = None  # the item at which the attempt before this one died
    outcomes: list[Outcome] = field(default_factory=list)

    def again(self) -> "_Attempt":
        """A process can die through no fault of its file, so a file is blamed only for a second death."""
        at, job = len(self.outcomes), self.job
        for unfinished in self.folder.iterdir():
            unfinished.unlink()
        if at != self.died_at:
            return _Attempt(job, self.folder, 0, None if self.seconds_a_lot else at)
        if at == len(job.items) or at in job.fatal:
            raise UserError("Counting stopped unexpectedly. The computer may have run out of memory.")
        return _Attempt(replace(job, fatal=job.fatal | {at}), self.folder, 0)


def count_locally(whole: CountingJob, scratch: Path, progress: Progress) -> Generator[CountedJob, None, None]:
    cores = usable_cores()
    waiting = [_Attempt(job, Path(mkdtemp(dir=scratch))) for job in split_job(whole, cores)]
    running: dict[Connection, tuple[Child, _Attempt]] = {}
    total, done = sum(whole.sizes) + len(whole.sizes), 0
    try:
        while waiting or running:
            while waiting and len(running) < cores:
                attempt = waiting.pop(0)
                child = Child(_in_lots, attempt.job, attempt.folder, attempt.seconds_a_lot)
                running[child.connection] = child, attempt
            progress.report("Reading the texts", min(done / total, 1))
            for connection in wait(list(running), timeout=0.05):
                child, attempt = running[connection]  # type: ignore[index]
                try:
                    for outcome in chain.from_iterable(child.receive()):
                        done += attempt.job.sizes[len(attempt.outcomes)] + 1
                        attempt.outcomes.append(outcome)
                except StopIteration:
                    running.pop(child.connection)[0].end()
                    yield CountedJob(
                        list(zip(attempt.job.items, attempt.outcomes, strict=True)), attempt.folder
                    )
                except EOFError:
                    running.pop(child.connection)[0].end()
                    waiting.append(attempt.again())
    finally:
        for child, _ in running.values():
            child.end()
