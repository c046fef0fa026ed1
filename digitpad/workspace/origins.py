"""Find the data that a model was trained on, to score it there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from digitpad.data.names import name_of
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.training.learnt import own_part
from digitpad.treatments import Treatment
from digitpad.workspace.data_source import Source
from digitpad.workspace.sources import Sources

KnownFiles = Sequence[tuple[Path, ...]]


def origin_of(model: Model, sources: Sources, known: KnownFiles) -> Source:
    """Find the source with the model's rows, or else one of that name that has changed since.

    This may have to read files, so call it in a job.
    """
    if model.suits_mnist:
        return sources.up_to_date(sources.mnist)
    name = model.trained_on.name
    namesakes: list[Source] = []
    problems: list[InputError] = []
    for load in source_loaders(model, sources, known):
        try:
            source = load()
            if own_part(model, source.parts_for(model)) is not None:
                return source
            if source.name == name:
                namesakes.append(source)
        except InputError as error:
            problems.append(error)
    if namesakes:
        return namesakes[0]
    advice = problems[0] if problems else "Open that on the Data tab first."
    raise InputError(f"This model was trained on {name}. {advice}")


def source_loaders(
    model: Model, sources: Sources, known: KnownFiles
) -> Iterator[Callable[[], Source]]:
    """Yield a way to load each source that may be the model's: those on offer, then other files."""
    name = model.trained_on.name
    opened = sources.opened
    yield lambda: sources.drawings
    if opened and (opened.name == name or own_part(model, opened.parts) is not None):
        yield partial(sources.up_to_date, opened)
    models_treatment = replace(model.read_as.treatment, pictures=model.pictures)
    for paths in dict.fromkeys(known):
        is_open = opened is not None and opened.paths == paths and opened.told == Treatment()
        if name_of(paths) == name and not is_open:
            yield partial(sources.read, paths, models_treatment)
