"""Which run a name stands for. The window and `--model` both go by this, so they always agree."""

from collections import Counter
from collections.abc import Iterable, Sequence

from digitpad.store.run_store import Record


def shown_names(records: Sequence[Record], model_names: Iterable[str]) -> dict[str, str]:
    """What to call each run, by its id.

    A name that came in someone's file gives way to the user's runs and models, and to earlier
    imports: "best" is then shown as "best (imported)". Letter case does not tell names apart.
    """
    names = {record.id: record.name for record in records if not record.has_imported_name}
    taken = {name.casefold() for name in (*names.values(), *model_names)}
    imported = [record for record in records if record.has_imported_name]
    clashes: Counter[str] = Counter()
    for record in sorted(imported, key=lambda record: record.id):
        name = record.name
        while name.casefold() in taken:
            clashes[record.name] += 1
            count = clashes[record.name]
            mark = "imported" if count == 1 else f"imported {count}"
            name = f"{record.name} ({mark})"
        names[record.id] = name
        taken.add(name.casefold())
    return names


def run_called(name: str, records: Sequence[Record], model_names: Iterable[str]) -> Record | None:
    """The run of that name.

    Of several, it is one that the user named, or else one in no group, or else the newest.
    """
    names = shown_names(records, model_names)
    matches = [record for record in records if names[record.id] == name and not record.diverged]
    return max(matches, key=lambda run: (run.is_named, not run.group, run.id), default=None)
