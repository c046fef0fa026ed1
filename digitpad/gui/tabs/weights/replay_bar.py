"""The bar that replays how the weights formed."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.parts import set_visible
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import Label, named
from digitpad.model.trained import Model
from digitpad.workspace.kept_run import Run
from digitpad.workspace.models import Models
from digitpad.workspace.replays import Replays

FRAME_MS = 150


class ReplayBar(Card):
    """Moves through the epochs of the chosen run, each of which stands in for its model."""

    def __init__(self, models: Models, replays: Replays) -> None:
        self._models = models
        self._replays = replays
        hint = "Play the run again, with the pad’s bars following."
        self._button = Button("replay", "Replay", hint, self._toggle, "primary", "play")
        self._slider = Slider("epoch", "Epoch", "Move through the run.", [0], 0, self._scrub)
        self._slider.meaning_of = self._epoch_of_frame
        self._moment = Label(tone="muted")
        self._status = named(Label(tone="muted").wrapped(), "replay_status")
        super().__init__(
            row(self._button, (self._slider, 1), self._moment, (self._status, 1), gap=12)
        )
        self._clock = QTimer(self, interval=FRAME_MS)
        self._clock.timeout.connect(lambda: self._slider.setValue(self._slider.value() + 1))
        replays.changed.connect(self.refresh)

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
        self._replays.cancel()
        if self._slider.value() < self._slider.maximum():  # any other stand-in is not this one's
            self._models.stand_in(None)

    def refresh(self) -> None:
        models = self._models
        run = self._ended_run()
        if run and self.isVisible():
            self._replays.read_stored(run, models.choice.model)
        frames = self._frames()
        last = max(len(frames) - 1, 0)
        shown = models.choice.shown
        if shown and shown in frames:
            self._slider.offer(range(last + 1), frames.index(shown))
        else:
            self._slider.offer(range(last + 1), last)
            self._clock.stop()
        self._slider.setEnabled(len(frames) > 1)
        self._button.setEnabled(run is not None and run.epoch > 0)
        if run and self._replays.is_fetching(run):
            self._button.show_as("Stop", "square")
        elif self._clock.isActive():
            self._button.show_as("Pause", "pause")
        else:
            self._button.show_as("Replay", "play")
        if run or models.is_live:
            self._moment.setText(f"Epoch {models.current.results.get('epochs', 0):,.0f}")
        else:
            self._moment.setText("Train a model, and replay here how these formed.")
        status = self._replays.status_of(run) if run else ""
        self._status.setText(status)
        set_visible(self._status, bool(status))
        for widget in (self._slider, self._moment):
            set_visible(widget, not status)

    def _ended_run(self) -> Run | None:
        return None if self._models.is_live else self._models.choice.run

    def _frames(self) -> list[Model]:
        run = self._ended_run()
        return run.frames if run else []

    def _epoch_of_frame(self, index: int) -> int:
        frames = self._frames()
        model = frames[index] if index < len(frames) else self._models.current
        return round(model.results.get("epochs", 0))

    def _scrub(self) -> None:
        earlier_frames = self._frames()[:-1]  # the last frame is the model itself
        position = self._slider.value()
        frame = earlier_frames[position] if position < len(earlier_frames) else None
        self._models.show_epoch(frame)

    def _toggle(self) -> None:
        run = self._ended_run()
        if not run:
            return
        if self._replays.is_fetching(run):
            self._replays.cancel()
        elif self._clock.isActive():
            self._clock.stop()
        elif len(run.frames) > 1:
            self._play(run)
        else:
            self._replays.fetch(run, self._models.choice.model, then=lambda: self._play(run))
        self.refresh()

    def _play(self, run: Run) -> None:
        if run is not self._ended_run():  # another was picked while its frames were fetched
            return
        if self._slider.value() == self._slider.maximum():
            self._slider.setValue(0)
        self._clock.start()
        self.refresh()
