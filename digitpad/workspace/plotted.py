"""Which of the ticked runs the plots show together, and in which colours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from digitpad.colours import SERIES
from digitpad.figures.scales import RunCurves
from digitpad.store.run_store import Record
from digitpad.training.differences import differences, values_of
from digitpad.training.run_labels import is_only_numbered, recipe_on_data
from digitpad.wording import counted, title
from digitpad.workspace.kept_run import Run

MOST_LINES = len(SERIES)


@dataclass(frozen=True)
class Plotted:
    """The ticked runs, parted into those that are in view and those that are left out."""

    colours: Mapping[Run, int] = field(default_factory=dict)
    """The number of each line's colour. The oldest run comes first."""
    left_out: Sequence[Run] = ()
    """The one that has been out of view for longest comes first."""

    @property
    def runs(self) -> list[Run]:
        return list(self.colours)

    @property
    def lines(self) -> list[RunCurves]:
        return [RunCurves(run.name, colour, run.curves) for run, colour in self.colours.items()]

    @property
    def next_in_line(self) -> list[Run]:
        """The runs to bring into view on switching. Switching again and again shows every one."""
        alike = [run for run in self.left_out if go_together(run.record, self.left_out[0].record)]
        return alike[:MOST_LINES]

    @property
    def remark(self) -> str:
        """A sentence on the runs that are left out, and why. It is empty if there are none."""
        if not self.left_out:
            return ""
        in_view = self.runs[-1].record
        no_room = f"beyond the {MOST_LINES} colours"
        causes = Counter(why_apart(run.record, in_view) or no_room for run in self.left_out)
        groups = [f"{counted(count, 'run')} {cause}" for cause, count in causes.items()]
        return f"Ticked but not plotted: {'; '.join(groups)}."

    def after_ticking(self, ticked: Sequence[Run]) -> "Plotted":
        """Choose which runs to plot. `ticked` is in the order of ticking.

        The last run is plotted, with as many earlier ones as can be compared with it.
        A line that stays in view keeps its colour.
        """
        fitting: list[Run] = []
        for run in reversed(ticked):
            has_room = len(fitting) < MOST_LINES
            if has_room and all(go_together(run.record, other.record) for other in fitting):
                fitting.append(run)
        kept = {run: self.colours[run] for run in fitting if run in self.colours}
        free = [colour for colour in range(MOST_LINES) if colour not in kept.values()]
        colours = {}
        for run in sorted(fitting, key=lambda run: run.id):
            colours[run] = kept[run] if run in kept else free.pop(0)
        return Plotted(colours, [run for run in ticked if run not in colours])


def go_together(first: Record, second: Record) -> bool:
    return not why_apart(first, second)


def why_apart(run: Record, other: Record) -> str:
    """Words for why a run's curves cannot be compared with another's. Empty if they can."""
    if run.data != other.data:
        return f"on {run.data}"
    paths = [record.source.get("paths") for record in (run, other)]
    if all(paths) and paths[0] != paths[1]:  # an imported run has only its data's name
        return f"on another {run.data}"
    classes = classes_of(run)
    if classes != classes_of(other):
        return f"on {' vs '.join(classes) or 'all classes'}"
    if loss_of(run) != loss_of(other):
        return f"with another kind of loss ({title(loss_of(run))})"
    return ""


def classes_of(record: Record) -> list[str]:
    return sorted(values_of(recipe_on_data(record))["classes"])


def loss_of(record: Record) -> str:
    """The family whose loss a run has. On two classes, a sigmoid's is the same as softmax's."""
    family = str(record.recipe.get("family", "softmax"))
    is_logistic = family == "one-vs-all" and len(classes_of(record)) == 2
    return "softmax" if is_logistic else family


def names_side_by_side(runs: Sequence[Run]) -> list[str]:
    """What to call runs where only they are seen, as in a figure. A chosen name stays."""
    labels = differences([run.recipe_on_data for run in runs]).labels
    names = []
    for run, label in zip(runs, labels, strict=True):
        is_telling = len(runs) > 1 and labels.count(label) == 1
        names.append(label if is_telling and goes_by_recipe(run.record) else run.name)
    return names


def goes_by_recipe(record: Record) -> bool:
    """Whether a run is better known by its settings than by its name, which nobody chose."""
    if record.swept:
        return not record.is_named
    return is_only_numbered(record) and record.outcome != "by_hand"
