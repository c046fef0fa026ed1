"""The Why tab's cards."""

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget

from digitpad.course.lesson_files import lesson_paths
from digitpad.engine.families import SOFTMAX
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.why.contrast import ContrastView
from digitpad.gui.tabs.why.explained_digit import ExplainedDigit
from digitpad.gui.tabs.why.flow import Flow
from digitpad.gui.tabs.why.numbers import Arithmetic
from digitpad.gui.widgets.controls import Button, Combo, Segments, Slider
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid, Scale
from digitpad.gui.widgets.text import Label, TextLine, named, note, signed
from digitpad.model.explanation import explain
from digitpad.wording import feature_words, standing
from digitpad.workspace import Workspace

PAGES = {"flow": "Flow", "features": "Features", "numbers": "Numbers"}
SHIFTS = [step / 2 for step in range(-20, 21)]


class WhyTab(Tab):
    wait_ms = 80

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._pinned: tuple[str, str] | None = None
        self._title, self._said = TextLine(style="title"), named(note(), "explanation")
        self._said.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._page = Segments("why_view", "What to show", PAGES, self.refresh)
        self._flow, self._numbers = Flow(), Arithmetic()
        self._features = PictureGrid("feature_pictures", "Features", is_signed=True)
        self._scroller, self._pages = Scroller(self._flow, least=(400, 200)), QStackedWidget()
        for page in (self._scroller, self._features, self._numbers):
            self._pages.addWidget(page)

        self._first = Combo(
            "this_class", "This class", "The class to explain.", self._pin, least=46
        )
        self._second = Combo(
            "that_class", "That class", "The class to compare it with.", self._pin, least=46
        )
        self._top_two = Button(
            "top_two", "Back to the top two", "Compare the two likeliest.", self._unpin, "link"
        )
        self._contrast, self._scale = ContrastView(), Scale()
        self._standing, self._attribution = (
            named(Label().wrapped(), "standing"),
            note("The colours are an attribution. Ink that is missing counts too."),
        )
        question = row(
            Label("Why", "heading"),
            self._first,
            Label("and not", "heading"),
            self._second,
            STRETCH,
            gap=5,
        )

        self._shift = Slider(
            "shift",
            "Add to every score",
            "Drag it, and watch the probabilities.",
            SHIFTS,
            0,
            self.outdate,
        )
        self._added, self._shifted = Label().wrapped(), note()
        self._lesson = Button(
            "first_lesson",
            "Start the first lesson",
            "It takes a minute.",
            lambda: work.course.open(lesson_paths()[0]),
            "primary",
        )
        self._learn = actions.button("learn_from_drawing", text="Learn from this drawing →")
        side = column(
            (
                Card(
                    question,
                    (self._contrast, 1),
                    self._scale,
                    self._standing,
                    self._attribution,
                    self._top_two,
                    width=250,
                ),
                1,
            ),
            Card(
                Label("Try it", "heading"),
                self._added,
                self._shift,
                self._shifted,
                self._lesson,
                self._learn,
            ),
            gap=SPACING,
        )
        main = Card(row((self._title, 1), self._page), self._said, (self._pages, 1), gap=2)
        self.setLayout(row((main, 7), (side, 3), gap=SPACING))
        self._turn = QTimer(self, singleShot=True, interval=40)
        self._turn.timeout.connect(self._show_contrast)
        self._flow.pointed.connect(self._say)
        self._flow.row_picked.connect(self._compare_with)
        self._flow.features_picked.connect(lambda: self._page.pick("features"))
        self._flow.cursor_moved.connect(
            lambda y: self._scroller.ensureVisible(0, y, 0, theme.px(60))
        )
        work.pad.changed.connect(self.outdate)
        work.course.changed.connect(self.outdate)

    @property
    def is_redrawing(self) -> bool:
        return super().is_redrawing or self._turn.isActive()

    def refresh(self) -> None:
        pad, case = self.work.pad, self._case()
        model, page = case.model, self._page.picked
        whose = "this" if pad.sheet.is_example or not pad.sheet.ink else "your"
        read = model.classes[case.why.class_scores.argmax()]
        self._title.setText(
            "How it reads a digit" if case.is_blank else f"How it read {whose} {read}"
        )
        self._said.setFixedHeight(theme.px(34))
        self._pages.setCurrentIndex(list(PAGES).index(page))
        self._flow.show_case(case)
        self._say("")
        if page == "features":
            tiles = model.feature_map.tiles(case.why.features)
            limit = float(
                np.quantile(np.abs(case.why.features), 0.99)
            )  # a few products can be huge
            self._features.show_pictures(list(tiles.values()), list(tiles), limit)
        elif page == "numbers":
            truth = pad.sheet.truth
            self._numbers.show_case(
                case, model.classes.index(truth) if truth in model.classes else case.first
            )

        # While the pen moves, the two big pictures take turns, so that neither holds up the bars.
        self._turn.start() if pad.is_drawing else self._show_contrast()

        self._lesson.setVisible(not self.work.course.is_begun)
        self._learn.setVisible(self.work.course.is_begun and not self.work.course.lesson)
        self._added.setText(
            f"Add {signed(case.shift, '+.1f') if case.shift else 'the same'} to every score"
        )
        stays = "The probabilities stay as they are: only the gaps matter."
        self._shifted.setText(
            stays if case.family is SOFTMAX else "This model’s answers move. A softmax’s would not."
        )

    def _show_contrast(self) -> None:
        pad, model, case = self.work.pad, self.work.pad.model, self._case()
        first, second = model.classes[case.first], model.classes[case.second]
        self._first.offer(model.classes, case.first)
        self._second.offer(model.classes, case.second)
        self._top_two.setVisible(self._pinned is not None)
        self._contrast.show_case(case, pad.group, pad.framing or bool(pad.sheet.photo))
        self._scale.show_ends(f"speaks for {second}", f"speaks for {first}")
        lead = case.why.lead(case.first, case.second)
        self._standing.setText("" if case.is_blank else standing(model, first, second, lead))
        self._attribution.setVisible(case.is_likeness and not case.is_blank)

    def show_view(self, key: str) -> None:
        self._shift.show_value(0)
        self._pinned = None
        self._page.pick(key or "flow")

    def figure(self) -> Plotter:
        if (case := self._case()).is_blank:
            raise InputError("There is nothing to explain yet. Draw a digit first.")
        return plotter("figures.reasons:plot_why", case.model, case.image, case.first, case.second)

    def _case(self) -> ExplainedDigit:
        model, image = self.work.pad.model, self.work.pad.image
        why = explain(model, image)
        if self._pinned and set(self._pinned) <= set(model.classes) and image.any():
            first, second = map(model.classes.index, self._pinned)
        else:
            self._pinned, (first, second) = (
                None,
                np.argsort(-why.class_scores, kind="stable")[:2].tolist(),
            )
        return ExplainedDigit(model, image, why, first, second, self._shift.picked)

    def _say(self, text: str) -> None:
        usual = {
            "flow": (
                "Each row is one possible answer, or class. Point at anything to see where its "
                "number comes from."
            ),
            "features": feature_words(self.work.pad.model.feature_map).tiles,
            "numbers": (
                "Read each row from left to right: the evidence becomes a score, and the score "
                "an answer."
            ),
        }
        self._said.setText(text or usual[self._page.picked])
        self._said.set_tone("ink" if text else "muted")

    def _pin(self) -> None:
        self._pinned = self._first.currentText(), self._second.currentText()
        self.refresh()

    def _compare_with(self, at: int) -> None:
        if at != self._first.currentIndex():
            self._second.setCurrentIndex(at)
            self._pin()

    def _unpin(self) -> None:
        self._pinned = None
        self.refresh()
