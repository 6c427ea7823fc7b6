"""Makes a corpus from a project's records, redoing only the stages that have changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from diction_gui.corpus.corpus import Corpus, Text, with_languages
from diction_gui.corpus.corrections import Corrections
from diction_gui.index.index import Index
from diction_gui.methods.memo import Memo
from diction_gui.progress import Progress
from diction_gui.spelling.merges import MergedForms, merge
from diction_gui.spelling.repair import Repairs, repair
from diction_gui.spelling.settings import Spelling
from diction_gui.store.cache import Cache
from diction_gui.store.catalogue import TextCatalogue
from diction_gui.store.project import Project
from diction_gui.store.records import (
    FieldEdits,
    FrequencyList,
    NamePattern,
    SeenFile,
    StoredText,
    YearlyTable,
)
from diction_gui.store.shard_pool import ShardPool
from diction_gui.store.structure import ProjectStructure

_MEMO_BYTES = 350 << 20


@dataclass(frozen=True)
class Snapshot:
    """A corpus, the stages by which it was made, and what is remembered about it."""

    corpus: Corpus
    catalogue: TextCatalogue
    spelling: Spelling
    as_read: Index
    repaired: Index
    repairs: Repairs
    forms: MergedForms
    memo: Memo
    references: tuple[object, ...]  # the records, outside the corpus, on which results depend

    def merged_forms(self, spelling: str) -> list[tuple[str, int]]:
        """The forms that are counted as one word, if any was merged into it."""
        return self.forms.of(int(self.corpus.index.find([spelling])[0]))


def take_snapshot(project: Project, shards: ShardPool, old: Snapshot | None, progress: Progress) -> Snapshot:
    files, stored, spelling = project.all(SeenFile), project.all(StoredText), project.only(Spelling)
    sources = files, stored, project.all(NamePattern)
    same_files = old and (old.catalogue.files, old.catalogue.stored, old.catalogue.patterns) == sources
    catalogue = (
        old.catalogue if old and same_files else TextCatalogue(*sources, Cache() if project.path else None)
    )
    texts, set_aside = (
        catalogue.texts(project.all(FieldEdits)),
        catalogue.texts(project.all(FieldEdits), set_aside=True),
    )
    old_structure = old.corpus.structure if old else None
    if old and _as_counted(texts) != _as_counted(old.corpus.texts):
        old = None
    as_read = old.as_read if old else shards.index(texts, progress)
    texts = with_languages(texts, as_read)
    references = project.all(FrequencyList), project.all(YearlyTable)
    same_texts = old and (old.spelling, old.corpus.texts, old.corpus.set_aside) == (
        spelling,
        texts,
        set_aside,
    )
    if old and same_texts and old.corpus.structure.corrections == project.all(Corrections):
        memo = old.memo if old.references == references else Memo(old.memo.budget)
        return replace(old, catalogue=catalogue, memo=memo, references=references)
    if old and replace(old.spelling, merges=spelling.merges, variants=spelling.variants) == spelling:
        repaired, repairs = old.repaired, old.repairs
    else:
        repaired, repairs = repair(as_read, spelling, progress, Cache().remembered)
    if old and old.spelling == spelling:
        index, forms = old.corpus.index, old.forms
    else:
        index, forms = merge(repaired, spelling, progress, Cache().remembered)
    structure = ProjectStructure(project, texts, index, old_structure)
    corpus = Corpus(texts, index, project, spelling, repairs, structure, set_aside)
    # Room for a scope's counts and its word space, or every click would make both again.
    memo = Memo(max(_MEMO_BYTES, 8 * index.counts.nnz + index.lengths.sum() * 5 // 4))
    return Snapshot(corpus, catalogue, spelling, as_read, repaired, repairs, forms, memo, references)


def _as_counted(texts: Sequence[Text]) -> list[tuple[str, str]]:
    return [(text.digest, text.given_language) for text in texts]
