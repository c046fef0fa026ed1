"""The menu that chooses Compare's rows: saved models, a sweep, or runs."""

from collections.abc import Callable
from functools import partial

from digitpad.gui.actions import SEPARATOR, Action, Entry, Submenu
from digitpad.gui.widgets.text import menu_text
from digitpad.wording import counted
from digitpad.workspace import Workspace

MOST_AT_FIRST = 6  # entries of one kind; the rest go into a menu of their own


def row_choices(work: Workspace) -> list[Entry]:
    return [
        *first_few(run_entries(work), "Older runs"),
        SEPARATOR,
        *first_few(sweep_entries(work), "Older sweeps"),
        SEPARATOR,
        *first_few(model_entries(work), "More saved models"),
    ]


def first_few(entries: list[Entry], title_of_rest: str) -> list[Entry]:
    rest = entries[MOST_AT_FIRST:]
    if not rest:
        return entries
    return [*entries[:MOST_AT_FIRST], Submenu(title_of_rest, lambda: rest)]


def tick(key: str, text: str, is_ticked: bool, toggle: Callable[[], None]) -> Entry:
    return Action(key, menu_text(text), toggle, checked=lambda: is_ticked)


def run_entries(work: Workspace) -> list[Entry]:
    picked = work.runs.picked
    return [
        tick("compare_run", run.name, run in picked, partial(work.compare.toggle_run, run))
        for run in work.runs.all
        if not run.record.swept
    ]


def sweep_entries(work: Workspace) -> list[Entry]:
    runs = work.runs
    records = {run.record.group: run.record for run in runs.all if run.record.swept}
    entries = []
    for group, record in records.items():
        text = f"{record.group_name}, {counted(len(runs.of_group(group)), 'run')} on {record.data}"
        toggle = partial(work.compare.toggle_sweep, group)
        entries.append(tick("compare_sweep", text, group == runs.viewed_sweep, toggle))
    return entries


def model_entries(work: Workspace) -> list[Entry]:
    """A name whose model has gone stays on offer while it is ticked, so that it can be unticked."""
    ticked = work.compare.in_effect.models
    return [
        tick("compare_model", name, name in ticked, partial(work.compare.toggle_model, name))
        for name in dict.fromkeys([*work.models.names, *ticked])
    ]
