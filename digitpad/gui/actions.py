"""Things that the user can do, by id. A menu entry, its keys and its buttons all come from one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.gui.widgets.controls import Button, Do, Look
from digitpad.workspace.messages import Messages


@dataclass(frozen=True)
class Action:
    id: str
    text: str
    run: Do
    keys: Sequence[str | QKeySequence.StandardKey] = ()
    hint: str = ""
    icon: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None


@dataclass(frozen=True)
class Submenu:
    text: str
    entries: Callable[[], Sequence["Entry"]]
    """Asked for each time that it opens."""


Entry = Action | Submenu | None
"""None is a separator."""


class Actions(QObject):
    def __init__(self, parent: QObject, messages: Messages) -> None:
        super().__init__(parent)
        self._messages = messages
        self._known: dict[str, tuple[Action, QAction]] = {}

    def fill(self, menu: QMenu, entries: Iterable[Entry], is_lasting: bool = True) -> QMenu:
        for entry in entries:
            if isinstance(entry, Action):
                made = self._make(menu, entry)
                if is_lasting:
                    self._known[entry.id] = entry, made
            elif entry:
                self.fill_on_opening(menu.addMenu(entry.text), entry.entries)
            else:
                menu.addSeparator()
        return menu

    def fill_on_opening(self, menu: QMenu, entries: Callable[[], Sequence[Entry]]) -> QMenu:
        def refill() -> None:
            menu.clear()
            self.fill(menu, entries(), is_lasting=False)

        menu.aboutToShow.connect(refill)
        menu.addAction("")  # macOS hides a menu that is empty
        return menu

    def button(
        self, key: str, look: Look = "plain", text: str = "", is_bare: bool = False
    ) -> Button:
        """`text` is for where the menu's own is too long."""
        action, made = self._known[key]
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        hint = f"{action.hint} ({keys})" if keys else action.hint
        text, icon = (
            text or action.text.replace("&", ""),
            action.icon if is_bare or look != "quiet" else "",
        )
        button = Button(key, text, hint, made.trigger, look, icon, is_bare)
        button.setEnabled(made.isEnabled())
        made.enabledChanged.connect(button.setEnabled)
        return button

    def trigger(self, key: str) -> None:
        self._known[key][1].trigger()

    def refresh(self) -> None:
        for action, made in self._known.values():
            follow(action, made)

    def _make(self, menu: QMenu, action: Action) -> QAction:
        def run() -> None:
            with self._messages.catching():
                action.run()
            self.refresh()

        made = menu.addAction(action.text)
        made.setData(action.id)
        made.setShortcuts([QKeySequence(key) for key in action.keys])
        made.setCheckable(action.checked is not None)
        made.triggered.connect(run)
        follow(action, made)
        return made


def follow(action: Action, made: QAction) -> None:
    if action.enabled:
        made.setEnabled(bool(action.enabled()))
    if action.checked:
        made.setChecked(bool(action.checked()))
