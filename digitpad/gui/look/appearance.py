"""Light or dark, and how large: the system's choice or the user's, applied to a whole window."""

from string import ascii_lowercase

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontInfo, QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.gui.look import theme
from digitpad.gui.look.style_sheet import current_palette, current_style_sheet
from digitpad.gui.settings import Settings

SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200, 250)  # per cent
USUAL_ZOOM = 100
PREFERRED_FONT = "Inter"
BROAD_ALPHABET = 186  # units; a font whose a to z is wider than this is set a size smaller
USUAL_SYSTEM_FONT = 14  # pixels; a larger system font enlarges the whole window in proportion
MID_GREY = 128  # as a lightness, from 0 to 255


class Appearance(QObject):
    """A window's colour scheme and zoom, which are remembered between launches.

    After a change, every object in the window that has a `restyle` method gets a call.
    """

    changed = Signal()

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._applied_sheet = ""
        self.scheme = saved_scheme(settings)
        self.zoom = saved_zoom(settings)
        if QApplication.style().name() != "fusion":  # the one style that a style sheet fully rules
            QApplication.setStyle("fusion")
        window.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.set_scheme(self.scheme)

    def set_scheme(self, scheme: str) -> None:
        self.scheme = scheme
        self._settings.setValue("scheme", scheme)
        QGuiApplication.styleHints().setColorScheme(SCHEMES[scheme])  # for the title bar
        self.apply()

    def step_zoom(self, steps: int) -> None:
        """Move this many places along ZOOMS. Zero steps goes back to the usual size."""
        if steps == 0:
            self.zoom = USUAL_ZOOM
        else:
            place = ZOOMS.index(self.zoom) + steps
            self.zoom = ZOOMS[min(max(place, 0), len(ZOOMS) - 1)]
        self._settings.setValue("zoom", str(self.zoom))
        self.apply()

    def apply(self) -> None:
        """Bring the theme and the window up to date with the user's choices and the system's."""
        self._update_theme()
        sheet = current_style_sheet()
        if sheet != self._applied_sheet:
            self._applied_sheet = sheet
            self._restyle_window(sheet)
        self.changed.emit()

    def _update_theme(self) -> None:
        if self.scheme == "system":
            theme.now.is_dark = is_system_dark()
        else:
            theme.now.is_dark = self.scheme == "dark"

        system_font = QApplication.font()
        theme.now.families = (PREFERRED_FONT, system_font.family())
        theme.now.trim = 0  # the alphabet is measured at its full size
        if theme.width_of(ascii_lowercase) > BROAD_ALPHABET:
            theme.now.trim = 1

        system_scale = max(QFontInfo(system_font).pixelSize() / USUAL_SYSTEM_FONT, 1)
        theme.now.scale = self.zoom / 100 * system_scale

    def _restyle_window(self, sheet: str) -> None:
        self._window.setPalette(current_palette())
        self._window.setStyleSheet(sheet)
        restyle_children(self._window)


def restyle_children(widget: QWidget) -> None:
    """Have everything inside a widget catch up with the theme."""
    for child in widget.findChildren(QObject):
        if hasattr(child, "restyle"):
            child.restyle()


def saved_scheme(settings: Settings) -> str:
    scheme = settings.get("scheme", "")
    return scheme if scheme in SCHEMES else "system"


def saved_zoom(settings: Settings) -> int:
    zooms_by_text = {str(zoom): zoom for zoom in ZOOMS}
    return zooms_by_text.get(settings.get("zoom", ""), USUAL_ZOOM)


def is_system_dark() -> bool:
    """Tell whether the desktop is dark. Some desktops show it only by their palette."""
    says_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    has_dark_palette = QApplication.palette().base().color().lightness() < MID_GREY
    return says_dark or has_dark_palette
