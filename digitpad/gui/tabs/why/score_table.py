"""The whole arithmetic as a table, from the evidence to the loss."""

import numpy as np
from PySide6.QtWidgets import QWidget

from digitpad.engine.families import wanted
from digitpad.gui.look import theme
from digitpad.gui.tabs.why.explained_digit import ExplainedDigit
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.table_views import Numbers
from digitpad.gui.widgets.text import Label, named, note, signed
from digitpad.wording import family_words

OFFSET = " The offset is the part of a score that no pixel accounts for."


class Arithmetic(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headings: object = None
        self._table = Numbers("arithmetic", "The arithmetic", least=(54, 22))
        self._loss, self._note = named(Label(style="strong").wrapped(), "loss_of_drawing"), note()
        self.setLayout(column((self._table, 1), self._loss, self._note))

    def show_case(self, case: ExplainedDigit, target: int) -> None:
        model, why = case.model, case.why
        scores = why.scores[None].astype(float) + case.shift * (len(why.scores) > 1)
        scored, words = list(model.classes[-len(why.scores) :]), family_words(model)
        one_hot, is_plain = (
            wanted(np.array([target]), len(scored)),
            np.allclose(why.baseline, model.bias, atol=1e-3),
        )
        columns = {
            "evidence": (why.scores - why.baseline, ".2f"),
            "+ bias" if is_plain else "+ offset": (why.baseline + scores[0] - why.scores, ".2f"),
            "= score": (scores[0], ".2f"),
        }
        if words.shows_exponentials:
            columns["exp(score)"] = np.exp(scores[0].clip(max=700)), ".3g"
        columns[words.mean] = model.family.mean(scores)[0], ".3f"
        columns["target"] = one_hot[0], ".0f"
        if self._headings != (scored, list(columns)):  # new ones mean a slow new layout
            self._headings = scored, list(columns)
            self._table.lay_out([name[:12] for name in scored], list(columns))
            self._table.setMaximumHeight(theme.px(40 + 60 * len(scored)))
        for at, (values, form) in enumerate(columns.values()):
            for line, value in enumerate(values.tolist()):
                cell = self._table.put(
                    line, at, signed(value, ",.0f" if 1000 <= value < 1e9 else f"z{form}")
                )
                cell.setBackground(theme.colour("tint" if one_hot[0, line] else "well"))
        loss = model.family.loss(scores, one_hot)[0]
        self._loss.setText(
            f"If it is {model.classes[target]}, the loss is {words.loss} = {loss:z.4f}"
        )
        said = (
            "The target is 1 for the true class and 0 for the rest. Training makes the loss small."
        )
        self._note.setText(said + OFFSET * (not is_plain))
