"""The weights as pictures, at any moment of the run that made them."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo, Segments, Slider
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.picture_grid import PictureGrid, Scale
from digitpad.gui.widgets.text import Label, TextLine, named, note, signed
from digitpad.model.explanation import class_pictures, class_weights, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import feature_words, weights_note
from digitpad.workspace import Workspace

NOTHING = "nothing"


class WeightsTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._classes: tuple[str, ...] = ()
        self._unit = 0
        self._title, self._note, self._scale = (
            TextLine(style="title"),
            named(note(), "weights_note"),
            Scale(),
        )
        self._view = Segments(
            "weights_view", "Which weights to show", {"classes": "Classes"}, self.refresh
        )
        self._grid = PictureGrid("weights", "Weights", is_signed=True).pickable()
        self._grid.clicked.connect(self._enlarge)
        self._first = Combo("enlarge", "Enlarge", "The class to enlarge.", self.refresh, least=50)
        self._second = Combo(
            "minus",
            "Minus",
            "A class to subtract, to see what tells the two apart.",
            self.refresh,
            [NOTHING],
        )
        self._chooser = panel(row((self._first, 2), "minus", (self._second, 3)))
        self._large = PictureGrid("enlarged", "Enlarged", is_signed=True, least=150)
        self._large_title, self._large_note, self._large_scale = (
            TextLine(style="heading"),
            Label().wrapped(),
            Scale(),
        )
        self._side = Card(
            self._large_title, self._chooser, (self._large, 1), self._large_scale, self._large_note
        )
        main = Card(
            row((self._title, 1), self._view),
            self._note,
            (self._grid, 1),
            row(STRETCH, (self._scale, 2), STRETCH),
        )

        self._replay = Button(
            "replay",
            "Replay",
            "Play the run again, with the pad’s bars following.",
            self._toggle_replay,
            "primary",
            "play",
        )
        self._time = Slider("epoch", "Epoch", "Move through the run.", [0], 0, self._scrub)
        self._moment = Label(tone="muted")
        self._player = QTimer(self, interval=150)
        self._player.timeout.connect(lambda: self._time.setValue(self._time.value() + 1))
        self.setLayout(
            column(
                (row((main, 2), (self._side, 1), gap=SPACING), 1),
                Card(row(self._replay, (self._time, 1), self._moment, gap=12)),
                gap=SPACING,
            )
        )
        work.models.changed.connect(self.outdate)

    def show_view(self, key: str) -> None:
        self.refresh()
        self._view.pick(key or "classes")

    def hideEvent(self, event: QHideEvent) -> None:
        self._player.stop()
        self.work.models.stand_in(None)

    def refresh(self) -> None:
        models = self.work.models
        model, words = models.current, feature_words(models.current.feature_map)
        self._offer_choices(model)
        view, first, second = (
            self._view.picked,
            self._first.currentIndex(),
            self._second.currentIndex() - 1,
        )
        weights, a, b = class_weights(model), model.classes[first], self._second.currentText()
        picked = weights[:, first] - (weights[:, second] if second >= 0 else 0)
        name = f"{a} − {b}" if second >= 0 else a
        self._side.setVisible(view != "classes" or len(model.classes) > 2)
        self._chooser.setVisible(view != "units")
        self._large_title.setText(
            f"What tells {a} from {b}" if second >= 0 else f"A closer look at {a}"
        )
        self._large.show_pictures(model.feature_map.pictures(picked[:, None]))
        self._large_scale.show_ends(f"for {b}" if second >= 0 else f"against {a}", f"for {a}")
        self._large_note.setText(
            "Subtract another class to see what tells the two apart."
            if second < 0
            else "Only this difference decides between the two."
        )
        ends = "lowers the score", "raises the score"
        if view == "classes":
            # On the last epoch's scale, a replay shows the weights growing.
            limit = (
                signed_limit(class_pictures(models.choice.model)[0])
                if models.choice.stand_in
                else 0
            )
            self._grid.marked = first if len(model.classes) > 2 else None
            self._grid.show_pictures(*class_pictures(model), limit)
            title, said = "What each class looks for", weights_note(model)
            if len(model.classes) == 2:
                title = f"What tells {model.classes[1]} from {model.classes[0]}"
                ends = f"speaks for {model.classes[0]}", f"speaks for {model.classes[1]}"
        elif view == "units":
            self._show_units(model)
            title, ends = "What each hidden unit looks for", ("turns it off", "turns it on")
            said = "Nobody designed these: they were learnt. Click one to enlarge it."
        else:
            tiles, self._grid.marked = model.feature_map.tiles(picked), None
            self._grid.show_pictures(list(tiles.values()), list(tiles))
            title, said = f"The true weights of {name}", words.tiles
        self._title.setText(title)
        self._note.setText(said)
        size = f"{float(f'{self._grid.limit:.2g}'):g}"
        self._scale.show_ends(f"−{size}  {ends[0]}", f"{ends[1]}  +{size}")
        self._show_time()

    def figure(self) -> Plotter:
        grid, model = self._grid, self.work.models.current
        if self._view.picked == "classes":
            return plotter("figures.weight_pictures:plot_weights", model)
        said = self._note.text().removesuffix(" Click one to enlarge it.")
        shown = (
            grid.pictures,
            grid.captions,
            self._title.text(),
            said,
            "Weight: orange is for, blue against",
        )
        return plotter("figures.weight_pictures:plot_pictures", *shown)

    def _show_units(self, model: Model) -> None:
        pictures = model.feature_map.pictures(model.layers[0].weights)
        unit = self._grid.marked = min(self._unit, len(pictures) - 1)
        self._grid.show_pictures(pictures)
        self._large.show_pictures([pictures[unit]])
        self._large_title.setText(f"Hidden unit {unit + 1}")
        self._large_scale.show_ends("turns it off", "turns it on")
        votes = model.weights[unit]
        most, least = (
            f"{model.classes[at]} ({signed(votes[at])})" for at in (votes.argmax(), votes.argmin())
        )
        self._large_note.setText(
            f"When it is on, it speaks most for {most}, and most against {least}."
        )

    def _offer_choices(self, model: Model) -> None:
        views = {
            "classes": "Classes",
            "features": feature_words(model.feature_map).tiles_title,
            "units": "Hidden units" * bool(model.hidden),
        }
        self._view.offer(views := {key: title for key, title in views.items() if title})
        self._view.setVisible(len(views) > 1)
        if model.classes != self._classes:
            self._classes, is_pair = model.classes, int(len(model.classes) == 2)
            self._first.offer(model.classes, is_pair)
            self._second.offer([NOTHING, *model.classes], is_pair)

    def _enlarge(self, index: int) -> None:
        if self._view.picked == "units":
            self._unit = index
        elif self._grid.marked is not None:
            self._first.setCurrentIndex(index)
        self.refresh()

    def _frames(self) -> list[Model]:
        run = self.work.models.choice.run
        return run.frames if run and not self.work.models.is_live else []

    def _show_time(self) -> None:
        models, frames = self.work.models, self._frames()
        last = max(len(frames) - 1, 0)
        self._time.offer(range(last + 1), self._time.value() if models.choice.stand_in else last)
        if not models.choice.stand_in:
            self._player.stop()
        for widget in (self._time, self._replay):
            widget.setEnabled(len(frames) > 1)
        self._replay.show_as(*("Pause", "pause") if self._player.isActive() else ("Replay", "play"))
        epoch = f"Epoch {models.current.results.get('epochs', 0):,.0f}"
        self._moment.setText(
            epoch
            if frames or models.is_live
            else "Train a model, and replay here how these formed."
        )

    def _scrub(self) -> None:
        frames, at = self._frames(), self._time.value()
        models, frame = self.work.models, frames[at] if at < len(frames) - 1 else None
        models.stand_in(frame, f"{models.choice.name}, epoch {frame and frame.results['epochs']}")

    def _toggle_replay(self) -> None:
        if self._player.isActive():
            self._player.stop()
        else:
            if self._time.value() == self._time.maximum():
                self._time.setValue(0)
            self._player.start()
        self._show_time()
