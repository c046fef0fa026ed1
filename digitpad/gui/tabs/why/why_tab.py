"""The Why tab: three pages that explain the pad's drawing, and two cards beside them."""

from itertools import chain

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget

from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.why.flow import Flow
from digitpad.gui.tabs.why.flow_layout import STAGES
from digitpad.gui.tabs.why.score_table import ScoreTable
from digitpad.gui.tabs.why.side_cards import ComparisonCard, TryItCard
from digitpad.gui.widgets.layout import Card, Scroller, column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.model.digit_likeness import is_of_digits
from digitpad.model.explanation import class_pictures
from digitpad.model.model_words import feature_words, weights_note
from digitpad.scenes.why.explained_digit import ExplainedDigit
from digitpad.scenes.why.why_state import VIEW_CAPTIONS
from digitpad.workspace import Workspace

PARTS_OF_PAGES = {
    "flow": [f"flow.{stage}" for stage in STAGES],
    "features": ["feature_pictures"],
    "numbers": ["arithmetic"],
}
ABOUT_PAGES = {
    "flow": "Each row is a possible answer. Point at any number to see where it comes from.",
    "numbers": (
        "Read each row from left to right: the evidence becomes a score, and the score an answer."
    ),
}
# A column of pictures with no other beside it is shown as a grid, under one of these titles.
GRID_TITLES = {"weights": "What each class looks for", "evidence": "The evidence for each class"}
FIGURE_TITLES = {
    "flow": "How the model reads an image",
    "features": "The features that the model is given",
    "numbers": "From the evidence to the loss, in numbers",
}
ABOUT_THE_IMAGE = "Point at a pixel to see its number."
ABOUT_A_SIGN = "A second model read it as a sign, so the main model’s answer below was not used."
SENTENCE_HEIGHT = 34  # two lines, so that the page does not jump as the sentence changes
COMPARISON_DELAY_MS = 40


class WhyTab(Tab):
    """How the pad's model reads the pad's drawing."""

    wait_ms = 80
    usual_width = 680

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._scene = work.why
        self._controls = SceneControls(self._scene, work.messages)
        self._title = TextLine(style="title")
        self._sentence = named(note(), "explanation")
        self._sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        page_picker = self._controls.segments("view", "why_view")

        self._flow = Flow()
        self._scroller = Scroller(self._flow, least=(400, 200))
        self._features = PictureGrid("feature_pictures", "Features", is_signed=True)
        self._numbers = ScoreTable()
        self._pages = QStackedWidget()
        pages = {"flow": self._scroller, "features": self._features, "numbers": self._numbers}
        for key in VIEW_CAPTIONS:
            self._pages.addWidget(in_part(pages[key], *PARTS_OF_PAGES[key]))
        self._grid = PictureGrid("flow_pictures", "A picture for each class", is_signed=True)
        self._pages.addWidget(in_part(self._grid, *(f"flow.{stage}" for stage in GRID_TITLES)))
        for words in (self._title, self._sentence):
            in_part(words, *chain(*PARTS_OF_PAGES.values()))

        self._comparison = in_part(ComparisonCard(work), "contrast")
        self._try_it = TryItCard(actions, self._controls)
        top_line = row((self._title, 1), page_picker)
        self._main = Card(top_line, self._sentence, (self._pages, 1), gap=2)
        self._side = column((self._comparison, 1), self._try_it, gap=SPACING)
        self._halves = row((self._main, 7), (panel(self._side), 3), gap=SPACING)
        self.setLayout(self._halves)

        self._comparison_timer = QTimer(self, singleShot=True, interval=COMPARISON_DELAY_MS)
        self._comparison_timer.timeout.connect(self._show_comparison)
        self._flow.pointed.connect(self._say)
        self._flow.row_picked.connect(self._comparison.compare_with)
        self._flow.features_picked.connect(lambda: self._scene.change(view="features"))
        self._flow.cursor_moved.connect(self._scroll_to)
        work.pad.changed.connect(self.outdate)
        self._scene.changed.connect(self.refresh_now)

    @property
    def is_redrawing(self) -> bool:
        return super().is_redrawing or self._comparison_timer.isActive()

    @property
    def _page(self) -> str:
        """The page that is picked, unless only another has parts that are shown."""
        pages = [page for page in VIEW_CAPTIONS if self.shows(*PARTS_OF_PAGES[page])]
        picked = self._scene.state.view
        return pages[0] if pages and picked not in pages else picked

    @property
    def _grid_stage(self) -> str:
        """The flow's one stage, if that is a column of pictures, and otherwise nothing."""
        stages = list(self._flow.stages)
        is_grid = self._page == "flow" and len(stages) == 1 and stages[0] in GRID_TITLES
        return stages[0] if is_grid else ""

    def arrange(self) -> None:
        is_slider_alone = not self.shows("contrast")
        self._halves.stack(is_slider_alone or self.is_narrow)
        self._side.stack(not self.is_narrow)
        self._main.setMinimumHeight(self.height_of_main_card)
        self._halves.keep_last_small(is_slider_alone)

    def refresh(self) -> None:
        digit = self._scene.explained()
        page = self._page
        self._controls.refresh()
        self._flow.stages = [stage for stage in STAGES if self.shows(f"flow.{stage}")]
        self._title.setText(self._title_for(digit))
        self._sentence.setFixedHeight(theme.px(SENTENCE_HEIGHT))
        self._pages.setCurrentIndex(list(VIEW_CAPTIONS).index(page))
        self._flow.show_digit(digit)
        self._say("")
        if self._grid_stage:
            self._show_grid(digit)
        elif page == "features":
            self._show_features(digit)
        elif page == "numbers":
            self._numbers.show_digit(digit, self._true_class(digit))
        if self.work.pad.is_drawing:
            # The two big pictures take turns, so that neither holds up the pad's bars.
            self._comparison_timer.start()
        else:
            self._comparison.show_digit(digit)
        self._try_it.show_digit(digit)

    def show_view(self, key: str) -> None:
        if key:
            self._scene.change(view=key)

    def figure(self) -> Plotter:
        digit = self._scene.explained()
        parts = [part for part in (*PARTS_OF_PAGES[self._page], "contrast") if self.shows(part)]
        if digit.is_blank and parts != ["flow.weights"]:
            raise InputError("There is nothing to explain yet. Draw a digit first.")
        self.work.pad.refuse_a_sign()
        title = self._figure_title(digit, parts)
        name = self.work.models.current_name
        plot = "scenes.why.why_figure:plot_why"
        return plotter(plot, digit, parts, title, name, self._true_class(digit))

    def figure_name(self) -> str:
        digit = self._scene.explained()
        classes = digit.model.classes
        return f"{self._page} {classes[digit.first]} not {classes[digit.second]}"

    def _figure_title(self, digit: ExplainedDigit, parts: list[str]) -> str:
        """The page's own title speaks to the person who drew, and a figure's to anyone."""
        if self._grid_stage:
            return GRID_TITLES[self._grid_stage]
        if parts == ["contrast"]:
            return "Which ink speaks for which class"
        return FIGURE_TITLES[self._page]

    def _title_for(self, digit: ExplainedDigit) -> str:
        if self._grid_stage:
            return GRID_TITLES[self._grid_stage]
        shows_answer = self.shows("flow.scores", "flow.probabilities", "arithmetic")
        if digit.is_blank or not shows_answer:
            thing = "a digit" if is_of_digits(self.work.pad.model) else "an image"
            return f"How it reads {thing}"
        if digit.is_tie:
            return "How it came to a tie"
        sign = self.work.pad.sign
        if sign:
            return f"If this “{sign.label}” were not a sign"
        sheet = self.work.pad.sheet
        is_users_own = bool(sheet.ink) and not sheet.is_example
        answer = digit.model.classes[digit.why.class_scores.argmax()]
        return f"How it read {'your' if is_users_own else 'this'} {answer}"

    def _show_grid(self, digit: ExplainedDigit) -> None:
        self._pages.setCurrentWidget(self._grid)
        if self._grid_stage == "weights":
            self._grid.show_pictures(*class_pictures(digit.model))
        else:
            self._grid.show_pictures(digit.evidence, digit.model.classes)

    def _show_features(self, digit: ExplainedDigit) -> None:
        tiles = digit.model.feature_map.tiles(digit.why.features)
        self._features.show_pictures(list(tiles.values()), list(tiles), digit.features_limit)

    def _true_class(self, digit: ExplainedDigit) -> int:
        """Without a known label, the explained class counts as true."""
        classes = digit.model.classes
        label = self.work.pad.sheet.truth
        return classes.index(label) if label in classes else digit.first

    def _show_comparison(self) -> None:
        self._comparison.show_digit(self._scene.explained())

    def _say(self, sentence: str) -> None:
        """Show a sentence about what is pointed at or, without one, about the page."""
        self._sentence.setText(sentence or self._about_page())
        self._sentence.set_tone("ink" if sentence else "muted")

    def _about_page(self) -> str:
        if self.work.pad.sign:
            return ABOUT_A_SIGN
        page = self._page
        if self._grid_stage:
            model = self.work.pad.model
            is_weights = self._grid_stage == "weights"
            about = weights_note(model) if is_weights else feature_words(model.feature_map).evidence
            return f"{about} Orange is for, and blue against."
        if page == "flow" and self._flow.stages == ["image"]:
            return ABOUT_THE_IMAGE
        if page == "features":
            return feature_words(self.work.pad.model.feature_map).tiles
        return ABOUT_PAGES[page]

    def _scroll_to(self, y: int) -> None:
        self._scroller.ensureVisible(0, y, xmargin=0, ymargin=theme.px(60))
