"""What a comparison says of two of its models: where they disagree, and whether that is luck."""

from dataclasses import dataclass

from digitpad.engine.arrays import Array
from digitpad.model.disagreement import Disagreement
from digitpad.wording import counted, score_in_brief

CHANCE = 0.05  # a gap that luck gives more often than this "could be chance"
RARE = 0.001  # a smaller chance is only said to be under this


def pair_title(before: str, after: str) -> str:
    return f"From {in_sentence(before)} to {in_sentence(after)}"


def in_sentence(label: str) -> str:
    """A label that is itself a list gets quotes, so that it is clear where it ends."""
    return f"“{label}”" if ", " in label else label


@dataclass(frozen=True, eq=False)
class RowPair:
    """Two rows of the table, with the images on which they disagree."""

    before: str
    after: str
    found: Disagreement
    images: Array
    """All the images of the data set, which `found` refers to by row."""
    data_name: str
    remarks: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return pair_title(self.before, self.after)

    @property
    def scores(self) -> str:
        before = self.found.before
        after = self.found.after
        change = f"{score_in_brief(before.score, 1)} → {score_in_brief(after.score, 1)}"
        of_both = "" if before.classes == after.classes else ", of the classes that both know,"
        images = counted(before.count, "image")
        return f"{change} of {images}{of_both} that neither learnt from, in {self.data_name}"

    @property
    def put_right(self) -> str:
        return f"{counted(len(self.found.put_right), 'image is', 'images are')} put right"

    @property
    def gone_wrong(self) -> str:
        return f"{counted(len(self.found.gone_wrong), 'goes', 'go')} wrong"

    @property
    def verdict(self) -> str:
        """Whether the gap is more than chance, in plain words."""
        return f"{self._finding} {self._unequal_tasks}".rstrip()

    @property
    def _unequal_tasks(self) -> str:
        """A sentence on which of the two has more classes to choose from, if either has."""
        counts = {
            self.before: len(self.found.before.classes),
            self.after: len(self.found.after.classes),
        }
        if len(set(counts.values())) == 1:
            return ""
        easier, harder = sorted(counts, key=lambda label: counts[label])
        return (
            f"{in_sentence(harder)} has the harder task: it chooses among {counts[harder]:,} "
            f"classes, not {counts[easier]:,}, and its other answers count as errors."
        )

    @property
    def _finding(self) -> str:
        lead = len(self.found.put_right) - len(self.found.gone_wrong)
        if lead == 0:
            return "Neither is better here: they get the same number right."
        p = self.found.p_value
        better = in_sentence(self.after if lead > 0 else self.before)
        claim = "gets more right" if self._unequal_tasks else "is better"
        finding = f"{better} {claim} here" if p < CHANCE else "This gap could be chance"
        if p < RARE:
            chance = f"under {RARE:.1%} (McNemar’s test, p < {RARE})"
        else:
            two_digits = float(f"{p:.2g}")
            chance = f"{100 * two_digits:g}% (McNemar’s test, p = {p:.2g})"
        return (
            f"{finding}. If both were equally good, "
            f"the chance of a gap at least this big would be {chance}."
        )
