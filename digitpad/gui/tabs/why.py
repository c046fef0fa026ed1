"""Why the model says what it says about the pad: the pipeline, the evidence and the arithmetic."""

import numpy as np
from PIL import Image, ImageDraw
from PySide6.QtWidgets import QHeaderView, QStackedLayout

from digitpad.analysis.explanation import Explanation, explain
from digitpad.engine.arrays import Array
from digitpad.engine.families import per_class, wanted
from digitpad.engine.fast.blocks import spread_sample
from digitpad.errors import InputError
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    cell,
    column,
    combo,
    offer,
    panel,
    row,
    table,
    tooltip,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Strokes
from digitpad.reading.model import Model
from digitpad.wording import family_words, feature_words
from digitpad.workspace import Workspace

OFFSET = tooltip(
    "The offset is the part of a score that no pixel accounts for: what the hidden units’ biases "
    "add, and what an average digit’s stroke directions would."
)


class WhyTab(Tab):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._pinned: tuple[str, str] | None = None
        self._headings: object = None
        self._stages = Pictures("Pipeline", signed=False, smallest=70)
        self._features = Pictures("Features", signed=True, smallest=70)
        self._evidence = Pictures("Evidence", signed=True, smallest=150)
        self._contrast = Pictures("Contrast", signed=True, smallest=100)
        self._first = combo("This class", "The class to explain.", self._pin)
        self._second = combo("That class", "The class to compare it with.", self._pin)
        self._top_two = button(
            "Top two", "Go back to comparing the two likeliest classes.", self._unpin
        )
        self._note, self._margin = Label(tone="muted").wrapped(), Label(tone="muted").yielding()
        self._sum, self._table = Label(tone="heading").yielding(), table("Arithmetic")
        header = self._table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(self.fontMetrics().horizontalAdvance("−00.000"))
        self._table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.setMinimumHeight((self.fontMetrics().height() + 7) * 7 + 6)

        self._legend = Label(tone="muted").yielding()
        self._strip = row(self._stages, "→", self._features, STRETCH)
        question = row(
            Label("Why", "heading"),
            self._first,
            Label("and not", "heading"),
            self._second,
            self._top_two,
            STRETCH,
        )
        middle = row(
            (
                column(
                    Label("The evidence for each class", "heading"), (self._evidence, 1), self._note
                ),
                3,
            ),
            (column(question, (self._contrast, 1), self._margin), 2),
        )
        middle.setSpacing(12)
        explained = column(
            row(Label("From strokes to features", "heading"), (self._legend, 1)),
            (self._strip, 2),
            (middle, 6),
            self._sum,
            (self._table, 2),
        )
        hint = "Draw a digit, or press Test digit, to see why the model reads it as it does."
        self._pages = QStackedLayout()
        self._pages.addWidget(Pictures("Nothing to explain", signed=False, hint=hint))
        self._pages.addWidget(panel(explained))
        self.setLayout(column(self._pages))
        work.pad.changed.connect(self.outdate)

    def refresh(self) -> None:
        model, image = self.work.models.current, self.work.pad.image
        self._pages.setCurrentIndex(int(image.any()))
        if not image.any():
            self._pinned = None
            return
        why = explain(model, image)
        scores, scored = per_class(why.scores[None])[0], model.classes[-len(why.scores) :]
        evidence = per_class(why.evidence.reshape(len(scored), -1).T).T
        first, second = self._compared(model, scores)
        self._show_pipeline(model, image, why)
        self._evidence.marked = first if len(scored) > 1 else None
        self._evidence.show_pictures(why.evidence, scored)
        through = " Through the hidden units that are on." if model.hidden else ""
        self._note.setText(
            f"Orange is for, blue against. {feature_words(model.feature_map).evidence}{through}"
        )
        self._contrast.show_pictures(
            [(evidence[first] - evidence[second]).reshape(why.evidence[0].shape)]
        )
        a, b, lead = (
            model.classes[first],
            model.classes[second],
            scores[first] - scores[second],
        )
        standing = "leads" if lead >= 0 else "trails"
        self._margin.setText(f"Orange is for {a}, blue for {b}; {a} {standing} by {abs(lead):.2f}.")
        truth = self.work.pad.sheet.truth
        self._show_arithmetic(
            model, why, model.classes.index(truth) if truth in model.classes else first
        )

    def figure(self) -> Plotter:
        model, image = self.work.models.current, self.work.pad.image
        if not image.any():
            raise InputError("There is nothing to explain yet. Draw a digit first.")
        pair = self._compared(model, explain(model, image).class_scores)
        return lambda figures: figures.plot_why(model, image, *pair)

    def _compared(self, model: Model, scores: Array) -> tuple[int, int]:
        if self._pinned and set(self._pinned) <= set(model.classes):
            first, second = map(model.classes.index, self._pinned)
        else:
            self._pinned, (first, second) = None, np.argsort(-scores, kind="stable")[:2].tolist()
        offer(self._first, model.classes, first)
        offer(self._second, model.classes, second)
        self._top_two.setEnabled(self._pinned is not None)
        return first, second

    def _pin(self) -> None:
        self._pinned = self._first.currentText(), self._second.currentText()
        self.refresh()

    def _unpin(self) -> None:
        self._pinned = None
        self.refresh()

    def _show_pipeline(self, model: Model, image: Array, why: Explanation) -> None:
        strokes, seen = (
            strokes_of(self.work.pad.group),
            model.feature_map.seen(image[None])[0] * 255,
        )
        stages = {"strokes": sketch(strokes)} if strokes else {}
        stages["28×28"] = image
        if not np.allclose(seen, image, atol=0.5):
            stages["upright"] = seen
        self._stages.show_pictures(list(stages.values()), list(stages))
        tiles = model.feature_map.tiles(why.features)
        limit = float(np.quantile(np.abs(why.features), 0.99))  # a few products can be huge
        self._features.show_pictures(list(tiles.values()), list(tiles), limit)
        self._legend.setText(feature_words(model.feature_map).tiles)
        for place, share in (
            (0, 3 * len(stages)),
            (2, 2 * len(tiles) + 3),
            (3, 18 - 2 * len(tiles)),
        ):
            self._strip.setStretch(place, share)

    def _show_arithmetic(self, model: Model, why: Explanation, target: int) -> None:
        scores, scored = why.scores[None].astype(float), model.classes[-len(why.scores) :]
        one_hot, words = wanted(np.array([target]), len(scored)), family_words(model)
        is_plain = np.allclose(why.baseline, model.bias, atol=1e-3)
        lines = {
            "evidence": (why.scores - why.baseline, ".2f"),
            "+ bias" if is_plain else "+ bias and offset": (why.baseline, ".2f"),
            "= score": (why.scores, ".2f"),
        }
        if words.shows_exponentials:
            lines["exp(score)"] = np.exp(scores[0].clip(max=700)), ".3g"
        lines[words.mean] = model.family.mean(scores)[0], ".3f"
        lines["one-hot target" if len(scored) > 1 else "target"] = one_hot[0], ".0f"
        if self._headings != (list(lines), scored):  # new ones mean a slow new layout
            self._headings = list(lines), scored
            self._table.setRowCount(len(lines))
            self._table.setColumnCount(len(scored))
            self._table.setVerticalHeaderLabels(list(lines))
            self._table.setHorizontalHeaderLabels(scored)
            self._table.setToolTip("" if is_plain else OFFSET)
        for line, (values, form) in enumerate(lines.values()):
            for at, value in enumerate(values.tolist()):
                cell(self._table, line, at, f"{value:z{form}}".replace("-", "−"))
        loss = model.family.loss(scores, one_hot)[0]
        self._sum.setText(
            f"If it is {model.classes[target]}, the loss is {words.loss} = {loss:z.4f}"
        )


def sketch(strokes: Strokes, side: int = 112) -> Array:
    """The character as it was written."""
    points = np.concatenate(strokes)
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max() or 1
    picture = Image.new("L", (side, side))
    pen = ImageDraw.Draw(picture)
    for stroke in strokes:
        points = ((spread_sample(stroke, 300) - middle) / size * 0.8 + 0.5) * side
        pen.line(points.ravel().tolist(), fill=255, width=4)
    return np.asarray(picture)
