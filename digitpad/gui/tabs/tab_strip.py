"""The bar of tabs keeps every tab in view, by making all else in its line smaller."""

from PySide6.QtWidgets import QTabWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button

ICONS = {"save_figure": "image-down", "lessons": "graduation-cap"}
"""What stands for a button's words, by the button's id."""
TIGHT_PADDING = 4


def fit_strip(tabs: QTabWidget, own_sheet: str) -> None:
    """Save room, one way after another, until the tabs fit. `own_sheet` is the bar's style."""
    bar = tabs.tabBar()
    corner = tabs.cornerWidget()
    buttons = corner.findChildren(Button) if corner else []
    wordy = [button for button in buttons if button.objectName() in ICONS]

    def is_crowded() -> bool:
        gap = theme.px(theme.GAP)
        beside = sum(button.sizeHint().width() + gap for button in buttons)
        return bar.sizeHint().width() + beside - gap > tabs.width()

    bar.setStyleSheet(own_sheet)
    for button in buttons:
        button.show()
    for button in wordy:
        button.abbreviate("")
    if is_crowded():
        bar.setStyleSheet(f"{own_sheet} ::tab {{ padding: 0 {theme.px(TIGHT_PADDING)}px }}")
    for button in wordy:
        if is_crowded():
            button.abbreviate(ICONS[button.objectName()])
    buttons = [button for button in buttons if button not in wordy] + wordy  # in order of hiding
    while buttons and is_crowded():  # the menus still have what these do
        buttons.pop(0).hide()
