"""The View menu: the tabs, the colour scheme, the zoom and the window's two sides."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.gui.actions import SEPARATOR, Action, Entry
from digitpad.gui.look.appearance import Appearance
from digitpad.gui.pad.photo_window import PhotoWindow
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs import TABS
from digitpad.workspace import Workspace

Key = QKeySequence.StandardKey

# What a French or Belgian keyboard's digit keys type without Shift. On a French PC the 6 types a
# minus, and Ctrl with that stays the key for Smaller.
UNDER_FRENCH_DIGITS = {1: "&", 2: "É", 3: '"', 4: "'", 5: "(", 6: "§", 7: "È", 0: "À"}


def view_menu(window: QWidget, course: Course, sides: Sides, appearance: Appearance) -> list[Entry]:
    work = course.work

    def can_choose_sides() -> bool:
        """The user chooses which sides are shown, unless a lesson's step does."""
        return course.step is None or course.step.show is None

    # fmt: off
    return [
        *tab_actions(work),
        Action("show_drawings", "My &drawings", work.show_gallery),
        Action("enlarge_photo", "&Enlarge the photo", partial(enlarge_photo, window, work), ["F9"],
               "See the photo large, beside all that was read in it.",
               enabled=lambda: work.pad.sheet.photo),
        SEPARATOR,
        scheme_action(appearance, "system", "Follow the &system"),
        scheme_action(appearance, "light", "&Light"),
        scheme_action(appearance, "dark", "Dar&k"),
        SEPARATOR,
        *zoom_actions(appearance),
        SEPARATOR,
        Action("full_screen", "&Full screen", partial(toggle_full_screen, window),
               [Key.FullScreen, "F11", "F5", "Shift+F5"],  # a clicker starts a show with F5
               checked=window.isFullScreen),
        Action("show_pad", "Show the &pad", partial(sides.toggle, Side.PAD), ["F7"],
               enabled=can_choose_sides, checked=partial(sides.shows, Side.PAD)),
        Action("show_tabs", "Show the &tabs", partial(sides.toggle, Side.TABS), ["F8"],
               enabled=can_choose_sides, checked=partial(sides.shows, Side.TABS)),
    ]
    # fmt: on


def tab_actions(work: Workspace) -> list[Entry]:
    return [
        Action(f"show_{key}", tab.title, partial(work.tab_wanted.emit, key), digit_keys(number))
        for number, (key, tab) in enumerate(TABS.items(), start=1)
    ]


def zoom_actions(appearance: Appearance) -> list[Entry]:
    zoom = appearance.step_zoom
    return [
        Action("larger", "La&rger", partial(zoom, 1), ["Ctrl++", "Ctrl+="], in_every_window=True),
        Action("smaller", "S&maller", partial(zoom, -1), ["Ctrl+-"], in_every_window=True),
        Action("usual_size", "&Usual size", partial(zoom, 0), digit_keys(0), in_every_window=True),
    ]


def digit_keys(digit: int) -> list[str]:
    """Ctrl with a digit's key, also on keyboards where the digit itself needs Shift."""
    return [f"Ctrl+{digit}", f"Ctrl+{UNDER_FRENCH_DIGITS[digit]}"]


def scheme_action(appearance: Appearance, scheme: str, text: str) -> Action:
    choose = partial(appearance.set_scheme, scheme)
    return Action(scheme, text, choose, checked=lambda: appearance.scheme == scheme)


def enlarge_photo(window: QWidget, work: Workspace) -> None:
    PhotoWindow(window, work.pad).open()


def toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
