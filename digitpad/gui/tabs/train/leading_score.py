"""The cross-validated score of a run on a small data set, which heads the plots."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.parts import set_visible
from digitpad.gui.widgets.text import Label, named, note
from digitpad.wording import score_in_words
from digitpad.workspace.recipe_scores import ScoredRecipe


class LeadingScore(QWidget):
    """The score, over any reason to doubt it. Both wrap, so that neither is ever cut short."""

    def __init__(self) -> None:
        super().__init__()
        self._score = named(Label(style="heading").wrapped(), "cross_validated")
        self._caveat = named(note(), "score_caveat")
        self.setLayout(column(self._score, self._caveat, gap=0))
        self.hide()

    def show_score(self, scored: ScoredRecipe | None) -> None:
        """With None, say that the score is on its way."""
        self._score.setText(headline_of(scored) if scored else "Cross-validating…")
        self._caveat.setText(scored.caveat if scored else "")
        set_visible(self._caveat, bool(self._caveat.text()))


def headline_of(scored: ScoredRecipe) -> str:
    right = "right on new writers" if scored.result.by_writer else "right on new rows"
    return f"Cross-validated: {score_in_words(scored.result.score, right)}"
