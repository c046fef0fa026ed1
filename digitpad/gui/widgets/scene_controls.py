"""Controls that are made from the fields of a scene's state, and the button that plays a scene."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from digitpad.gui.widgets.controls import Button, Combo, Look, Segments
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import TextLine
from digitpad.scenes.scene import PlayedScene, Scene
from digitpad.scenes.view_state import ViewSetting
from digitpad.wording import plain_value
from digitpad.workspace.messages import Messages

Update = Callable[[Any], None]
"""A function that makes one control show a value."""


class SceneControls:
    """Makes a control for any setting of a scene, and keeps it in step with the scene's state.

    Each method takes the setting's name, and then the id that scripts and lessons find it by.
    """

    def __init__(self, scene: Scene[Any], messages: Messages) -> None:
        self._scene = scene
        self._messages = messages
        self._settings: dict[str, ViewSetting] = scene.state.settings()
        self._updates: list[tuple[str, Update]] = []

    def refresh(self) -> None:
        """Make every control show the state that is in effect."""
        state = self._scene.in_effect
        for name, update in self._updates:
            update(getattr(state, name))

    def slider(self, name: str, key: str) -> Slider:
        """A slider over the setting's stops. It is greyed out while the setting has no value."""
        setting = self._settings[name]

        def moved() -> None:
            self._change(name, setting.checked(slider.picked))

        def update(value: float | None) -> None:
            slider.setEnabled(value is not None)
            if value is not None:
                slider.show_value(value)

        slider = Slider(key, name_of(setting), setting.hint, setting.stops, setting.stops[0], moved)
        self._updates.append((name, update))
        return slider

    def caption(self, name: str) -> TextLine:
        """A line that names a setting and gives its value, to go beside its slider."""
        line = TextLine()
        self._updates.append((name, lambda value: line.setText(self.words(name, value))))
        return line

    def words(self, name: str, value: float | None) -> str:
        """What a setting's caption says for a value."""
        setting = self._settings[name]
        return setting.blank if value is None else f"{name_of(setting)}: {plain_value(value)}"

    def segments(self, name: str, key: str) -> Segments:
        """The setting's options, side by side."""
        setting = self._settings[name]

        def picked() -> None:
            self._change(name, segments.picked)

        def update(value: str) -> None:
            segments.offer(dict(self._scene.offered(name)))
            segments.show_pick(value)

        segments = Segments(key, name_of(setting), dict(setting.options), picked)
        self._updates.append((name, update))
        return segments

    def combo(self, name: str, key: str, least: int = 64) -> Combo:
        """A drop-down list of what the scene offers for the setting."""
        setting = self._settings[name]

        def update(value: str) -> None:
            combo.show_options(with_blank(setting, self._scene.offered(name)), value)

        combo = OptionCombo(key, setting, lambda: self._change(name, combo.picked), least)
        self._updates.append((name, update))
        return combo

    def combos(self, name: str, keys: Sequence[str], least: int) -> list[Combo]:
        """A drop-down list for each of a setting's labels. Only the last can be left blank."""
        setting = self._settings[name]

        def picked() -> None:
            self._change(name, tuple(combo.picked for combo in combos if combo.picked))

        def update(labels: tuple[str, ...]) -> None:
            offered = self._scene.offered(name)
            for place, combo in enumerate(combos):
                options = with_blank(setting, offered) if combo is combos[-1] else offered
                label = labels[place] if place < len(labels) else ""
                combo.show_options(options, label)

        combos = [OptionCombo(key, setting, picked, least) for key in keys]
        for number, combo in enumerate(combos, start=1):
            combo.setAccessibleName(f"{name_of(setting)}, {number} of {len(combos)}")
        self._updates.append((name, update))
        return list(combos)

    def _change(self, name: str, value: Any) -> None:
        with self._messages.catching():
            self._scene.change(**{name: value})
        self.refresh()  # which puts a control back if its change was refused


def name_of(setting: ViewSetting) -> str:
    return setting.caption or setting.title


def with_blank(setting: ViewSetting, options: Mapping[str, str]) -> Mapping[str, str]:
    """The options, after one with an empty id if the setting can be left blank."""
    return {"": setting.blank, **options} if setting.blank else options


class OptionCombo(Combo):
    """A drop-down list whose options are known by id, so that two may have the same caption."""

    def __init__(
        self, key: str, setting: ViewSetting, picked: Callable[[], None], least: int
    ) -> None:
        super().__init__(key, name_of(setting), setting.hint, picked, least=least)
        self._ids: list[str] = []

    @property
    def picked(self) -> str:
        return self._ids[self.currentIndex()] if self._ids else ""

    def show_options(self, options: Mapping[str, str], picked: str) -> None:
        self._ids = list(options)
        index = self._ids.index(picked) if picked in options else 0
        self.offer(list(options.values()), index)


class PlayButton(Button):
    """Plays and pauses a scene, and is its clock. The scene rests while this is out of view."""

    def __init__(self, key: str, hint: str, scene: PlayedScene[Any], look: Look = "plain") -> None:
        super().__init__(key, "Play", hint, scene.toggle_play, look)
        self._scene = scene
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(lambda: scene.tick())

    def refresh(self, step_ms: int) -> None:
        """Call this after drawing each step. The next one comes `step_ms` later."""
        if not self._scene.is_playing:
            self.show_as("Play" if self._scene.can_step else "Again")
            return
        self.show_as("Pause")
        if not self._clock.isActive():
            self._clock.start(step_ms)

    def showEvent(self, event: QShowEvent) -> None:
        if self._scene.is_playing and not self._clock.isActive():
            self._clock.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
