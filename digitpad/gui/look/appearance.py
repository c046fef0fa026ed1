"""Light or dark, and how large: the system's choice or the user's, applied to a whole window."""

import re
from importlib.resources import files
from string import Template, ascii_lowercase

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFontInfo, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.gui.look import theme
from digitpad.gui.settings import Settings

SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200, 250)  # per cent
PREFERRED_FONT = "Inter"
BROAD = 186  # pixels for the alphabet, in body type
ROLES: dict[str, theme.Colour] = {
    "Window": "ground",
    "Base": "card",
    "AlternateBase": "well",
    "Button": "card",
    "WindowText": "ink",
    "Text": "ink",
    "ButtonText": "ink",
    "PlaceholderText": "muted",
    "Highlight": "fill",
    "HighlightedText": "on_fill",
    "Accent": "fill",
    "Link": "accent",
}


class Appearance(QObject):
    """After a change, every object in the window that has a `restyle` method gets a call."""

    changed = Signal()

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings, self._applied = window, settings, ""
        scheme, zoom = settings.get("scheme", ""), settings.get("zoom", "")
        self.scheme = scheme if scheme in SCHEMES else "system"
        self.zoom = next((each for each in ZOOMS if str(each) == zoom), 100)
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
        """No steps is back to the usual size."""
        at = min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)
        self.zoom = ZOOMS[at] if steps else 100
        self._settings.setValue("zoom", str(self.zoom))
        self.apply()

    def apply(self) -> None:
        usual = QApplication.font()
        theme.now.is_dark = is_system_dark() if self.scheme == "system" else self.scheme == "dark"
        theme.now.families = PREFERRED_FONT, usual.family()
        theme.now.trim = 0
        theme.now.trim = int(theme.width_of(ascii_lowercase) > BROAD)
        theme.now.scale = self.zoom / 100 * max(QFontInfo(usual).pixelSize() / 14, 1)
        if (sheet := style_sheet()) != self._applied:
            self._applied = sheet
            self._window.setPalette(palette())
            self._window.setStyleSheet(sheet)
            for child in self._window.findChildren(QObject):
                getattr(child, "restyle", bool)()
        self.changed.emit()


def is_system_dark() -> bool:
    """Some desktops tell only by their palette."""
    is_told = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return is_told or QApplication.palette().base().color().lightness() < 128


def palette() -> QPalette:
    made = QPalette(theme.colour("card"), theme.colour("ground"))
    for role, name in ROLES.items():
        made.setColor(QPalette.ColorRole[role], theme.colour(name))
    return made


def style_sheet() -> str:
    tokens: dict[str, object] = {name: theme.colour(name).name() for name in theme.COLOURS}
    tokens |= {"radius": theme.RADIUS, "card_radius": theme.CARD_RADIUS}
    tokens["family"] = ", ".join(f'"{family}"' for family in theme.now.families)
    sheet = Template(files(__package__).joinpath("sheet.qss").read_text("utf-8")).substitute(tokens)
    for style, (size, weight) in theme.TYPES.items():
        sheet += f'QLabel[type="{style}"] {{ font-size: {size}px; font-weight: {weight}; }}\n'
    formula = ", ".join(f'"{family}"' for family in theme.FORMULA_FAMILIES)
    sheet += f'QLabel[type="formula"] {{ font-family: {formula}; font-style: italic; }}\n'
    for name in ("muted", "warning", "accent"):
        sheet += f'QLabel[tone="{name}"] {{ color: {tokens[name]}; }}\n'
    sheet = re.sub(r"(?<=font-size: )\d+", lambda size: str(int(size[0]) - theme.now.trim), sheet)
    return re.sub(r"(\d+)px", lambda found: f"{max(theme.px(int(found[1])), 1)}px", sheet)
