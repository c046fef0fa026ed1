"""The theme's tokens in the two forms that Qt's own widgets follow: a palette and a style sheet."""

import re
from collections.abc import Iterable
from importlib.resources import files
from string import Template

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme

# The theme's colour for each of Qt's palette roles.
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
LABEL_TONES: tuple[theme.Colour, ...] = "muted", "warning", "good", "accent"
FONT_SIZE = re.compile(r"font-size: (\d+)")
LENGTH = re.compile(r"(\d+)px")


def current_palette() -> QPalette:
    palette = QPalette(theme.colour("card"), theme.colour("ground"))
    for role, name in ROLES.items():
        palette.setColor(QPalette.ColorRole[role], theme.colour(name))
    return palette


def current_style_sheet() -> str:
    """Fill sheet.qss in with the theme's tokens, and scale its lengths to the zoom."""
    template = Template(files(__package__).joinpath("sheet.qss").read_text("utf-8"))
    sheet = template.substitute(
        {name: theme.colour(name).name() for name in theme.COLOURS},
        radius=theme.RADIUS,
        card_radius=theme.CARD_RADIUS,
        family=quoted_list(theme.now.families),
        code_family=quoted_list(theme.CODE_FAMILIES),
    )
    sheet += label_rules()
    sheet = FONT_SIZE.sub(trimmed_font_size, sheet)
    return LENGTH.sub(scaled_length, sheet)


def set_style_property(widget: QWidget, name: str, value: str) -> None:
    """Change a property by which the style sheet picks a widget's rules."""
    widget.setProperty(name, value)
    widget.style().polish(widget)  # a style sheet does not notice the change by itself


def label_rules() -> str:
    """Write a rule for each style of type, and each tone, that a label can have."""
    rules = []
    for style, (size, weight) in theme.TYPES.items():
        rules.append(f'QLabel[type="{style}"] {{ font-size: {size}px; font-weight: {weight}; }}')
    families = quoted_list(theme.FORMULA_FAMILIES)
    rules.append(f'QLabel[type="formula"] {{ font-family: {families}; font-style: italic; }}')
    for tone in LABEL_TONES:
        rules.append(f'QLabel[tone="{tone}"] {{ color: {theme.colour(tone).name()}; }}')
    return "\n".join(rules)


def quoted_list(families: Iterable[str]) -> str:
    return ", ".join(f'"{family}"' for family in families)


def trimmed_font_size(match: re.Match[str]) -> str:
    return f"font-size: {int(match[1]) - theme.now.trim}"


def scaled_length(match: re.Match[str]) -> str:
    pixels = max(theme.px(int(match[1])), 1)  # a thin line must not vanish
    return f"{pixels}px"
