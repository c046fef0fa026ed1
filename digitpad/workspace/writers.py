"""The writers of the data set in view: their lines, leaving one out, and adding a sheet."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from psygnal import Signal

from digitpad.data.editing import AddedSheet
from digitpad.data.writers import writer_flags
from digitpad.ink.rendering import render_drawings
from digitpad.model.trained import Model
from digitpad.scenes.data_view.roster import WriterLine, lines_of, with_scores
from digitpad.store import library
from digitpad.wording import counted, give_or_take, score_percent
from digitpad.workspace.data_source import Source
from digitpad.workspace.lab import Lab
from digitpad.workspace.models import Models
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources
from digitpad.workspace.writer_sheet import WriterSheet, find_characters

MOST_FILES_NAMED = 6


@dataclass(frozen=True)
class WriterSurvey:
    """What is known of a data set's writers before they are scored."""

    lines: tuple[WriterLine, ...] = ()
    classes: tuple[str, ...] = ()
    unused_files: tuple[WriterLine, ...] = ()
    is_ink: bool = False


def survey_writers(source: Source) -> WriterSurvey:
    """Find out who wrote what. Call this in a job, because it reads every row."""
    split = source.first_split
    original = source.unedited(split)
    everyone = source.edits.with_every_writer().applied_to(original)
    flags = {name: list(map(str, found)) for name, found in writer_flags(everyone).items()}
    lines = lines_of(everyone, flags, source.edits.left_out_writers(original))
    is_ink = original.read_as.pictures == "ink"
    return WriterSurvey(tuple(lines), everyone.classes, unused_file_lines(source), is_ink)


def unused_file_lines(source: Source) -> tuple[WriterLine, ...]:
    """A line for each file that was skipped, named from the data's own folder."""
    unused = source.unedited(source.first_split).unused_files
    if not unused:
        return ()
    first = source.paths[0]
    folder = first.parent if len(source.paths) > 1 else first
    return tuple(
        WriterLine.of_unused_file(name.removeprefix(f"{folder}{os.sep}"), reason)
        for name, reason in unused.items()
    )


class Writers:
    """What the Writers page says and does. Nothing is worked out until a view calls `follow`."""

    changed = Signal()

    def __init__(self, services: Services, sources: Sources, lab: Lab, models: Models) -> None:
        self._services = services
        self._sources = sources
        self._lab = lab
        self._models = models
        self._surveying = services.job()
        self._surveyed: Source | None = None
        self._survey = WriterSurvey()

    def follow(self) -> None:
        """Catch up with the data set in view. Through an edit, the old lines stay meanwhile."""
        source = self._lab.source
        if source is self._surveyed:
            return
        if not self._surveyed or self._surveyed.place != source.place:
            self._survey = WriterSurvey()
        self._surveyed = source
        self._surveying.start(lambda: survey_writers(source), self._take_survey)

    def _take_survey(self, survey: WriterSurvey) -> None:
        self._survey = survey
        self.changed.emit()

    # What the page says

    @property
    def lines(self) -> list[WriterLine]:
        """The writers, worst first, and then the files that were skipped."""
        writers = with_scores(self._survey.lines, self._lab.writer_scores)
        return [*writers, *self._survey.unused_files]

    @property
    def passed_over(self) -> str:
        """A sentence on the files that were skipped, whose lines may be out of sight."""
        names = [line.name for line in self._survey.unused_files]
        if not names:
            return ""
        listed = ", ".join(names[:MOST_FILES_NAMED])
        if len(names) > MOST_FILES_NAMED:
            listed += f" and {len(names) - MOST_FILES_NAMED:,} more"
        return f"Skipped: {listed}. The end of the table says why."

    @property
    def title(self) -> str:
        result = self._lab.result
        if result:
            unseen = "writers" if result.by_writer else "images"
            share = score_percent(result.evaluation.score, decimals=1)
            return f"{share} right on {unseen} that it has never seen"
        used = [line for line in self._survey.lines if not line.is_left_out]
        drawings = counted(sum(line.count for line in used), "drawing")
        return f"{drawings} by {counted(len(used), 'writer')}" if used else "Its writers"

    @property
    def about_score(self) -> str:
        """Sentences on how far the score can be trusted, or on why there is none."""
        lab = self._lab
        result = lab.result
        if not result:
            return lab.problem or "Each writer is to be scored by a model trained on others."
        sentences = []
        spread = give_or_take(result.evaluation.score)
        if spread:
            sentences.append(f"{spread.capitalize()}.")
        if result.by_writer:
            writers = counted(len(result.writers), "writer")
            sentences.append(f"Each of {writers} is scored by a model trained on others.")
        if lab.is_outdated and not lab.is_running:
            sentences.append("This score is from before the data last changed.")
        return " ".join([*sentences, *result.remarks, lab.caveat]).strip()

    # Changing the writers

    def set_used(self, writer: str, is_used: bool) -> None:
        """Take a writer back, or leave them out."""
        source = self._lab.source
        data = source.load(source.first_split)
        if is_used:
            self._sources.edit(source, lambda edits: edits.let_in(data, writer))
        else:
            self._sources.edit(source, lambda edits: edits.leave_out(data, writer))

    @property
    def can_add_sheet(self) -> bool:
        return self._survey.is_ink

    def read_sheet(self, path: Path, then: Callable[[WriterSheet], object]) -> None:
        """Find a sheet's characters in a job, with the model that knows more of the classes."""
        classes = self._survey.classes
        renamed = self._lab.source.edits.names
        pads_model = self._models.current

        def count_known(model: Model) -> int:
            present_names = [renamed.get(label, label) for label in model.classes]
            return len({*model.classes, *present_names} & set(classes))

        def read() -> WriterSheet:
            models = [library.load(library.DEFAULT)]
            if pads_model.pictures == "ink":
                models.append(pads_model)
            model = max(models, key=count_known)
            return WriterSheet(find_characters(path, model), classes, renamed)

        self._services.files.start(read, then)

    def add_sheet(self, source: Source, sheet: WriterSheet, writer: str) -> None:
        """Add a sheet's labelled characters to a source. It can be undone, as any edit can."""
        drawings = sheet.drawings()
        draw = partial(render_drawings, [drawing.strokes for drawing in drawings])
        added = AddedSheet.of(writer, [drawing.label or "" for drawing in drawings], draw)
        data = source.load(source.first_split)
        undo = self._sources.edit(source, lambda edits: edits.add_sheet(data, added))
        count = counted(len(drawings), "drawing")
        self._services.messages.remark(f"Added {count} by {added.writer}.", undo)
