"""The weights as pictures, at any moment of the run that made them."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtGui import QHideEvent

from digitpad.analysis.explanation import class_pictures, class_weights, signed_limit
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    column,
    combo,
    offer,
    panel,
    row,
    slider,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.reading.model import Model
from digitpad.wording import feature_words
from digitpad.workspace import Workspace

CLASSES, UNITS, NOTHING = "Classes", "Hidden units", "(nothing)"
COLOURS = "Orange speaks for the class, blue against it."


class WeightsTab(Tab):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._classes: tuple[str, ...] = ()
        self._view = combo("Show", "Which weights to show.", self.refresh, [CLASSES])
        self._view.setMinimumContentsLength(13)
        self._first = combo("Enlarge", "The class to enlarge.", self.refresh)
        self._second = combo(
            "Minus",
            "A class to subtract, to see what tells the two apart.",
            self.refresh,
            [NOTHING],
        )
        self._grid, self._large = (
            Pictures("Weights", signed=True),
            Pictures("Enlarged", signed=True),
        )
        self._grid.clicked.connect(self._enlarge)
        self._note, self._moment = Label(tone="muted").wrapped(), Label(tone="muted")
        self._replay = button(
            "Replay", "Play the run again, with the pad’s bars following.", self._toggle_replay
        )
        self._time = slider("Epoch", "Move through the run.", 0, 0, 0, self._scrub)
        self._player = QTimer(self, interval=150)
        self._player.timeout.connect(self._advance)
        self._chooser = panel(row("Enlarge", self._first, "minus", self._second))
        pictures = panel(row((self._grid, 3), (self._large, 2)))
        self.setLayout(
            column(
                row(
                    "Show",
                    self._view,
                    STRETCH,
                    self._chooser,
                ),
                (pictures, 1),
                self._note,
                row(self._replay, (self._time, 1), self._moment),
            )
        )
        work.models.changed.connect(self.outdate)

    def hideEvent(self, event: QHideEvent) -> None:
        self._player.stop()
        self.work.models.replay(None)

    def refresh(self) -> None:
        model = self.work.models.current
        self._offer_choices(model)
        first, second = self._first.currentIndex(), self._second.currentIndex() - 1
        weights = class_weights(model)
        picked = weights[:, first] - (weights[:, second] if second >= 0 else 0)
        name = model.classes[first] + (f" − {model.classes[second]}" if second >= 0 else "")
        self._large.show_pictures(model.feature_map.pictures(picked[:, None]), [name])

        view, note = self._view.currentText(), feature_words(model.feature_map).pictures
        self._grid.marked = first if view == CLASSES and len(model.classes) > 2 else None
        for widget in (self._large, self._chooser):
            widget.setVisible(view != CLASSES or len(model.classes) > 2)
        if view == CLASSES:
            # On the last epoch's scale, a replay shows the weights growing.
            limit = (
                signed_limit(class_pictures(self.work.models.choice.model)[0])
                if self.work.models.choice.is_replay
                else 0
            )
            self._grid.show_pictures(*class_pictures(model), limit)
            note = f"{note} {COLOURS}"
            if len(model.bias) == 1:
                note += f" Logistic regression has one weight vector: for {model.classes[1]}."
            elif len(model.classes) == 2:
                note += " With two classes, only the difference of their weights matters."
            if model.hidden:
                note += " A network has no weights per class: these count every unit as half on."
        elif view == UNITS:
            self._grid.show_pictures(model.feature_map.pictures(model.layers[0].weights))
            note = f"What each hidden unit looks for: orange turns it on, blue off. {note}"
        else:
            tiles = model.feature_map.tiles(picked)
            self._grid.show_pictures(list(tiles.values()), list(tiles))
            note = f"The true weights of {name}. {feature_words(model.feature_map).tiles} {COLOURS}"
        self._note.setText(note)
        self._show_time()

    def figure(self) -> Plotter:
        grid, model = self._grid, self.work.models.current
        if self._view.currentText() == CLASSES:
            return lambda figures: figures.plot_weights(model)
        shown = grid.pictures, grid.captions, self._view.currentText(), self._note.text(), "Weight"
        return lambda figures: figures.plot_pictures(*shown)

    def _offer_choices(self, model: Model) -> None:
        views = [
            CLASSES,
            feature_words(model.feature_map).tiles_title,
            UNITS if model.hidden else "",
        ]
        offer(self._view, [view for view in views if view])
        if model.classes != self._classes:
            self._classes = model.classes
            is_pair = int(len(model.classes) == 2)
            offer(self._first, model.classes, is_pair)
            offer(self._second, [NOTHING, *model.classes], is_pair)

    def _enlarge(self, index: int) -> None:
        if self._grid.marked is not None:
            self._first.setCurrentIndex(index)
            self.refresh()

    def _frames(self) -> list[Model]:
        run = self.work.models.choice.run
        return run.frames if run and not self.work.models.is_live else []

    def _show_time(self) -> None:
        models, frames = self.work.models, self._frames()
        with QSignalBlocker(self._time):
            self._time.setMaximum(max(len(frames) - 1, 0))
            if not models.choice.is_replay:
                self._time.setValue(self._time.maximum())
                self._player.stop()
        for widget in (self._time, self._replay):
            widget.setEnabled(len(frames) > 1)
        self._replay.setText("Pause" if self._player.isActive() else "Replay")
        epoch = f"Epoch {models.current.results.get('epochs', 0):,.0f}"
        hint = "Train a model, and you can replay its run here."
        self._moment.setText(epoch if frames or models.is_live else hint)

    def _scrub(self) -> None:
        frames, at = self._frames(), self._time.value()
        self.work.models.replay(frames[at] if at < len(frames) - 1 else None)

    def _toggle_replay(self) -> None:
        if self._player.isActive():
            self._player.stop()
        else:
            if self._time.value() == self._time.maximum():
                self._time.setValue(0)
            self._player.start()
        self._show_time()

    def _advance(self) -> None:
        self._time.setValue(self._time.value() + 1)
