"""The names that runs were given, such as "Run 3", "L2 0.01" in a sweep, or the user's own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from digitpad.store.run_store import Record


def given_names(records: Sequence[Record], model_names: Iterable[str]) -> dict[str, str]:
    """The name in each run's record, by its id, with a mark where another has a better claim.

    A name that came in someone's file gives way to the user's runs and models, and to earlier
    imports: "best" is then "best (imported)". Letter case does not tell names apart.
    """
    names = own_names([record for record in records if not record.has_imported_name])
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


def own_names(records: Sequence[Record]) -> dict[str, str]:
    """Of namesakes, as two sweeps have, one keeps the name. The rest are "L2 1 (1)" and so on."""

    def claim(record: Record) -> tuple[object, ...]:
        """A name that the user chose wins, then a run with a model, a lone run, and the newest."""
        return record.is_named, not record.diverged, not record.group, record.id

    namesakes = defaultdict(list)
    for record in sorted(records, key=lambda record: record.id):
        namesakes[record.name].append(record)
    names = {}
    for name, claimants in namesakes.items():
        holder = max(claimants, key=claim)
        for position, record in enumerate(claimants, start=1):
            names[record.id] = name if record is holder else f"{name} ({position})"
    return names


def run_called(name: str, records: Sequence[Record], model_names: Iterable[str]) -> Record | None:
    """The run that was given that name, if it has a model."""
    names = given_names(records, model_names)
    return next((run for run in records if names[run.id] == name and not run.diverged), None)
