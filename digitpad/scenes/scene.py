"""A scene holds a view's state, remembers it, and works out from it what the view draws."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from math import inf
from typing import Any, Generic, Protocol, TypeVar

from psygnal import Signal

from digitpad.errors import InputError
from digitpad.scenes.view_state import ViewState

State = TypeVar("State", bound=ViewState)
T = TypeVar("T")


class Remembering(Protocol):
    """Somewhere to keep plain values until the next start, such as a workspace's memory."""

    def get(self, key: str, default: T) -> T: ...

    def set(self, key: str, value: object) -> None: ...


class Scene(Generic[State]):
    """The keeper of one view's state. The state is not read until it is first asked for."""

    changed = Signal()

    def __init__(self, kind: type[State], memory: Remembering) -> None:
        self._kind = kind
        self._memory = memory

    @cached_property
    def state(self) -> State:
        """The state begins as it was remembered, or as the default if that cannot be used."""
        table: dict[str, Any] = self._memory.get(self._kind.id, {})
        settings = self._kind.settings()
        options = {name: self.offered(name) for name in settings if settings[name].options}
        try:
            return self._kind.from_table(table, **options)
        except InputError:
            return self._kind()

    @property
    def in_effect(self) -> State:
        """The state as its controls show it, with the scene's own choices filled in."""
        return self.state

    def offered(self, name: str) -> Mapping[str, str]:
        """What can be picked now for a setting: a caption for each id."""
        return self._kind.settings()[name].options

    def change(self, **values: Any) -> None:
        """Set some of the state's fields, as a control does."""
        self.show(self.state.changed(**values))

    def show(self, state: State) -> None:
        """Take on a new state. A subclass also brings up to date what it works out from it."""
        self._remember(state)
        self.changed.emit()

    def _remember(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self._memory.set(state.id, state.as_table())


class PlayedScene(Scene[State], ABC):
    """A scene that moves in steps. Its view has the clock, and calls `tick` while it plays."""

    steps_to_play: float = 0
    """This is infinite when the scene is to play until it has no step left."""

    @property
    @abstractmethod
    def can_step(self) -> bool: ...

    @abstractmethod
    def _advance(self) -> None:
        """Take one step."""

    @abstractmethod
    def _rewind(self) -> None:
        """Go back to before the first step."""

    @property
    def is_playing(self) -> bool:
        return self.steps_to_play > 0

    def play(self) -> None:
        self.steps_to_play = inf

    def pause(self) -> None:
        self.steps_to_play = 0

    def toggle_play(self) -> None:
        """Pause, or play on, or play again from the start if the end has been reached."""
        if self.is_playing:
            self.pause()
        else:
            if not self.can_step:
                self._rewind()
            self.play()
        self.changed.emit()

    def step(self) -> None:
        """Take one step, and rest there."""
        self.steps_to_play = 1
        self.tick()

    def tick(self) -> None:
        """Take one step, if the scene is playing."""
        if not self.is_playing:
            return
        self._advance()
        self.steps_to_play -= 1
        if not self.can_step:
            self.pause()
        self.changed.emit()
