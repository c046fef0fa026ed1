"""Things that the user can do, by id. A menu entry, its keys and its buttons all come from one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.course.guide import Course
from digitpad.gui.widgets.controls import Button, Do, Look
from digitpad.workspace.job import nothing

SEPARATOR = None


@dataclass(frozen=True)
class Action:
    """One thing that the user can do. `enabled` and `checked` are asked as the work changes."""

    id: str
    text: str
    run: Do
    keys: Sequence[str | QKeySequence.StandardKey] = ()
    hint: str = ""
    icon: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    has_keys: Callable[[], object] | None = None
    """For keys that two actions take turns to have."""
    in_every_window: bool = False
    """Whether the keys also work in digitpad's other windows, such as the manual's."""

    @property
    def shortcuts(self) -> list[QKeySequence]:
        """The keys, each once. A system's standard key may be one of the others, or be none."""
        sequences = [QKeySequence(key) for key in self.keys]
        return [sequence for sequence in dict.fromkeys(sequences) if not sequence.isEmpty()]


@dataclass(frozen=True)
class Submenu:
    """A menu within a menu. Its entries are asked for each time that it opens."""

    text: str
    entries: Callable[[], Sequence["Entry"]]


Entry = Action | Submenu | None
"""A line of a menu. None is a separator."""


def remark_entry(key: str, text: str) -> Action:
    """A line of a menu that only says something. It is grey, and cannot be chosen."""
    return Action(key, text, nothing, enabled=lambda: False)


class Actions(QObject):
    """What the views of one workspace can have done: its menus' actions, and the course."""

    def __init__(self, parent: QObject, course: Course) -> None:
        super().__init__(parent)
        self.course = course
        """A view may read the course. Every tab is redrawn when it changes, so none connects."""
        self._messages = course.work.messages
        self._by_id: dict[str, tuple[Action, QAction]] = {}

    def fill(self, menu: QMenu, entries: Iterable[Entry], is_lasting: bool = True) -> QMenu:
        """Add entries to a menu. Only lasting ones are kept up to date, and can have buttons."""
        for entry in entries:
            if isinstance(entry, Action):
                menu_item = self._add_item(menu, entry)
                if is_lasting:
                    self._by_id[entry.id] = (entry, menu_item)
            elif isinstance(entry, Submenu):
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
        """Make a button for an action. Give a `text` where the menu's own is too long."""
        action, menu_item = self._by_id[key]
        text = text or action.text.replace("&", "")
        keys = menu_item.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        hint = f"{action.hint} ({keys})" if keys else action.hint
        has_icon = is_bare or look != "quiet"
        icon = action.icon if has_icon else ""
        button = Button(key, text, hint, menu_item.trigger, look, icon, is_bare)
        button.setEnabled(menu_item.isEnabled())
        menu_item.enabledChanged.connect(button.setEnabled)
        return button

    def trigger(self, key: str) -> None:
        _, menu_item = self._by_id[key]
        menu_item.trigger()

    def refresh(self) -> None:
        for action, menu_item in self._by_id.values():
            update_item(menu_item, action)

    def _add_item(self, menu: QMenu, action: Action) -> QAction:
        def run() -> None:
            with self._messages.catching():
                action.run()
            self.refresh()

        menu_item = menu.addAction(action.text)
        menu_item.setData(action.id)
        menu_item.setShortcuts(action.shortcuts)
        if action.in_every_window:
            menu_item.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        menu_item.setCheckable(action.checked is not None)
        menu_item.triggered.connect(run)
        update_item(menu_item, action)
        return menu_item


def update_item(menu_item: QAction, action: Action) -> None:
    if action.enabled:
        menu_item.setEnabled(bool(action.enabled()))
    if action.has_keys:
        menu_item.setShortcuts(action.shortcuts if action.has_keys() else [])
    if action.checked:
        menu_item.setChecked(bool(action.checked()))
