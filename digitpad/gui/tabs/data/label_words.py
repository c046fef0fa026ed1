"""What Labels to check says of one label: how sure the model is, and the classes' short names."""

from PySide6.QtGui import QFontMetricsF

from digitpad.data.labels import look_alikes
from digitpad.gui.look import theme
from digitpad.gui.widgets.text import elided, menu_text
from digitpad.workspace.lab_scores import LabelCheck

LEAST_ODDS = 2  # below this, the model is often the one that is wrong
MOST_ODDS = 1000
WIDEST_CLASS = 48  # on a button, or in a line that must not wrap


def about_reading(check: LabelCheck) -> str:
    if look_alikes([check.label, check.read_as]):
        return "These two look alike, and may be one class."
    unseen = "writer" if check.is_writer_unseen else "image"
    odds = odds_in_words(check.probability, shortened(check.read_as), shortened(check.label))
    return f"{odds},\nsays a model that never saw this {unseen}"


def odds_in_words(probability: float, read_as: str, label: str) -> str:
    """`probability` is the reading's share of what the model gives to these two classes."""
    if probability > MOST_ODDS * (1 - probability):
        return f"Over {MOST_ODDS:,} times as likely to be {read_as} as {label}"
    odds = probability / (1 - probability)
    if odds < LEAST_ODDS:
        return f"Only a little more likely to be {read_as} than {label}"
    return f"{odds:,.0f} times as likely to be {read_as} as {label}"


def on_button(label: str) -> str:
    return menu_text(shortened(label))


def shortened(label: str) -> str:
    return elided(label, QFontMetricsF(theme.font("strong")), WIDEST_CLASS)
