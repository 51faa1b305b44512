"""Which mazes are compared. A change to the list is a Command, so it can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from searchlab.core.history import History
from searchlab.core.i18n import N_, Words, _, spoken
from searchlab.core.observer import Observable
from searchlab.core.work import Progress
from searchlab.experiments.subjects import STANDARD, Subject, short_names
from searchlab.maze.document import Document, Origin
from searchlab.maze.samples import SAMPLES
from searchlab.maze.session import MazeSession
from searchlab.ui.compare.versions import Stamp, Version, stamp_of

Source = Path | Origin  # A maze that was pasted or generated has no file.


class MazeList(Observable):
    """The mazes to compare, each as a Subject.

    A maze that changes gets a new Subject. Figures belong to a Subject, so its old ones go.
    """

    def __init__(self, session: MazeSession, history: History) -> None:
        super().__init__()
        self._session, self._history = session, history
        self._unfiled: dict[Source, Document] = {}  # Kept after removal too, for Undo.
        self._stamps: dict[Source, Stamp] = {}  # Of each file, when its Subject was made.
        self._versions: dict[Source, Version] = {}  # As each Subject was first loaded.
        self.subjects: dict[Source, Subject] = {}
        self.show(STANDARD)

    @property
    def can_add_open_maze(self) -> bool:
        document = self._session.document
        return document is not None and _source(document) not in self.subjects

    def add(self, sources: Sequence[Source]) -> None:
        if new := [source for source in sources if source not in self.subjects]:
            self._change(N_("add mazes"), [*new, *self.subjects])

    def add_open_maze(self) -> None:
        if document := self._session.document:
            source = _source(document)
            if isinstance(source, Origin):
                self._unfiled[source] = document
            self.add([source])

    def remove(self, subjects: Sequence[Subject]) -> None:
        kept = [source for source, subject in self.subjects.items() if subject not in subjects]
        if subjects:
            self._change(N_("remove mazes"), kept)

    def look_for_changes(self) -> None:
        """A maze may have changed in the Maze tab, or on the disk."""
        document, sources = self._session.document, list(self.subjects)
        changed = [source for source in sources if self._has_changed(source)]
        if document and document.origin in self._unfiled:
            self._unfiled[document.origin] = document
        for source in changed:
            del self.subjects[source]
        if changed:
            self.show(sources)

    def show(self, sources: Sequence[Source]) -> None:
        files = [source for source in sources if isinstance(source, Path)]
        titles: dict[Source, Words] = dict(zip(files, short_names(files), strict=True))
        titles |= {file: partial(_, title) for file, title in SAMPLES.items()}
        subjects = {}
        for source in sources:
            title = titles.get(source) or partial(getattr, source, "name")
            old = self.subjects.get(source)
            is_same = old and old.name == spoken(title)
            subjects[source] = old if old and is_same else self._new_subject(source, title)
        self.subjects = subjects
        self.notify()

    def _change(self, name: str, sources: Sequence[Source]) -> None:
        self._history.run(ChangeMazes(lambda: _(name), self, list(self.subjects), sources))

    def _new_subject(self, source: Source, title: Words) -> Subject:
        if isinstance(source, Origin):
            document = self._unfiled[source]
            self._versions[source] = Version.of(document)
            return Subject.of(title, lambda _progress: document)
        self._stamps[source] = stamp_of(source)
        self._versions.pop(source, None)
        return Subject.of(title, partial(self._open, source), source)

    def _open(self, file: Path, progress: Progress) -> Document:
        document = self._session.last_used(file, progress)
        self._versions.setdefault(file, Version.of(document))
        return document

    def _has_changed(self, source: Source) -> bool:
        if isinstance(source, Path) and stamp_of(source) != self._stamps[source]:
            return True
        version, document = self._versions.get(source), self._session.document
        if version is None:  # It was never loaded, so it has no figures.
            return False
        if document and _source(document) == source:
            return version != Version.of(document)
        return isinstance(source, Path) and not version.holds_for_closed(source, self._session)


@dataclass(frozen=True)
class ChangeMazes:
    """The Command that adds mazes to the list, or removes them."""

    name: Words
    mazes: MazeList
    before: Sequence[Source]
    after: Sequence[Source]

    def execute(self) -> None:
        self.mazes.show(self.after)

    def undo(self) -> None:
        self.mazes.show(self.before)


def _source(document: Document) -> Source:
    return document.origin.path or document.origin
