"""By hand, with a real mouse and keyboard."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.gui.tabs.descent.by_hand.shelves import SheetCard
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.parts import widgets_in_part
from digitpad.gui.widgets.text import TextLine
from digitpad.scenes.by_hand.by_hand_state import STAGE_CAPTIONS, ByHandState
from tests.support.driver import LEFT, pause

PARTS = [part for part in TAB_TARGETS["descent"].parts if part.startswith("hand.")]


@pytest.fixture
def hand(app):
    app.tab("descent")
    app["descent_mode"].pick("hand")
    app.settle()
    return app


@pytest.fixture
def written(hand, monkeypatch):
    """Give a function that repaints a worksheet, and returns the texts on it."""
    texts = []
    for method in ("text", "paragraph"):
        monkeypatch.setattr(Brush, method, lambda _, box, text, *a, **k: texts.append(text))

    def on(name):
        hand.settle()
        texts.clear()
        hand[name].grab()
        return list(texts)

    return on


def go_to(app, stage):
    app["hand_stage"].pick(stage)
    app.settle()
    pause(10)


def show_only(app, *parts, **table):
    app.work.by_hand.set_up(ByHandState.from_table(table))
    app.window.tabs.tab.show_only(parts)
    app.settle()
    app.window.grab()


def box_of(sheet, name):
    sheet.grab()
    return sheet.in_pixels(next(grip.box for grip in sheet.grips if grip.number.name == name))


def drag(sheet, name, right=0, up=0):
    """Drag from the middle of a number's grip, by so many of the worksheet's units."""
    start = box_of(sheet, name).center().toPoint()
    end = start + QPoint(round(right * sheet.zoom), round(-up * sheet.zoom))
    QTest.mousePress(sheet, LEFT, pos=start)
    QTest.mouseMove(sheet, end)
    QTest.mouseRelease(sheet, LEFT, pos=end)


def fact(app, name):
    return app.work.by_hand.facts()[name]


def test_dragging_moves_a_number_in_round_steps_and_a_restart_brings_it_back(hand, written):
    sheet = hand["hand_weights"]
    drag(sheet, "w4.1", up=30)
    drag(sheet, "x3", up=20)
    drag(sheet, "b4", up=-10)
    drag(sheet, "x2", up=500)
    state = hand.work.by_hand.state
    assert (state.weights[2][0], state.pixels, state.biases[2]) == (2, (1, 1, 0.2, 1), -0.5)
    assert written("hand_weights")[-1] == "0.3"  # 2 − 1 + 0.3 − 0.5 − 0.5

    go_to(hand, "chain")
    state = hand.work.by_hand.state
    hand.restart()
    assert hand.work.by_hand.state == state


def test_the_keyboard_reaches_every_number_and_then_leaves(hand):
    sheet = hand["hand_weights"]
    sheet.grab()
    sheet.setFocus(Qt.FocusReason.TabFocusReason)
    for grip in list(sheet.grips):
        before = hand.work.by_hand.state.value_of(grip.number)
        QTest.keyClick(sheet, Qt.Key.Key_Down if before > 0 else Qt.Key.Key_Up)
        assert 0 < abs(hand.work.by_hand.state.value_of(grip.number) - before) <= 0.5
        assert grip.number.in_words in sheet.accessibleDescription()
        QTest.keyClick(sheet, Qt.Key.Key_Tab)
    assert len(sheet.grips) == 4 + 3 * 6
    assert QApplication.focusWidget() is not sheet


@pytest.mark.parametrize(
    ("stage", "sheet", "number", "name", "in_the_middle"),
    [
        ("softmax", "hand_softmax", "z4", "z4", 0),
        ("sigmoid", "hand_sigmoid", "z7", "p7", 0.5),
        ("loss", "hand_loss", "z7", "p_true", 0.5),
        ("slopes", "hand_slope", "w7.1", "w", 0),
    ],
)
def test_a_knob_or_a_dot_follows_the_pointer(hand, stage, sheet, number, name, in_the_middle):
    go_to(hand, stage)
    drag(hand[sheet], number)
    assert fact(hand, name) == pytest.approx(in_the_middle, abs=0.013)
    drag(hand[sheet], number, right=60)
    assert fact(hand, name) > in_the_middle + 0.02


def test_the_switches_break_softmax_and_mend_it(hand, written):
    go_to(hand, "softmax")
    hand.click("hand_exp")
    assert "−0.20" in written("hand_softmax")
    assert "below 0" in written("hand_softmax")[-1]
    hand.click("hand_exp")
    hand.click("hand_large")
    assert written("hand_softmax").count("NaN") == 3
    hand.click("hand_subtract")
    assert {"1002.0", "0.69", "0.25", "0.06"} <= set(written("hand_softmax"))
    hand.click("hand_exp")
    go_to(hand, "loss")
    assert "−ln 0.254 = 1.37" in written("hand_loss")


def test_a_nudge_shows_the_measured_slope_unless_it_is_locked(hand, written):
    show_only(hand, "hand.score_slopes", "hand.weight_slopes", locked=["z4"])
    assert written("hand_score_slopes").count("?") == 6
    for name in ("z1", "z7", "z4", "w7.2"):
        hand.click(f"nudge_{name}")
    assert {"+0.0069", "+0.69", "−0.0075", "−0.75"} <= set(written("hand_score_slopes"))
    assert written("hand_score_slopes").count("?") == 2
    assert {"−0.0037", "−0.37"} <= set(written("hand_weight_slopes"))
    assert fact(hand, "z1") == 2


def test_the_step_on_screen_is_the_step_that_is_taken(hand, written):
    go_to(hand, "step")
    for _ in range(3):
        promised = written("hand_step")[-1]
        hand.click("hand_take_step")
        assert promised == f"loss {fact(hand, 'loss'):.3f}"
    hand.click("hand_reset")
    assert hand.work.by_hand.state == ByHandState(stage="step")


def test_the_true_class_and_the_followed_weight_can_be_picked(hand, written):
    go_to(hand, "chain")
    hand.choose("hand_truth", "4")
    hand.choose("hand_focus", "Class 4, pixel 2")
    p4 = np.exp(-0.5) / np.exp([2, 1, -0.5]).sum()
    assert f"−{0.5 * (1 - p4):.2f}" in written("hand_chain")
    for stage in STAGE_CAPTIONS:  # one of which has no class 4
        go_to(hand, stage)
    assert not hand.error


def test_a_part_says_nothing_that_comes_later(hand, written):
    show_only(hand, "hand.softmax")
    assert "true" not in written("hand_softmax")
    assert not any(hand[name].isVisible() for name in ("hand_exp", "hand_stage", "descent_mode"))
    show_only(hand, "hand.softmax", "hand.likelihood")
    assert "true" in written("hand_softmax")
    assert "mean loss" not in written("hand_likelihood")
    show_only(hand, "hand.likelihood", "hand.loss")
    assert "mean loss" in written("hand_likelihood")
    show_only(hand, "hand.chain", chain_lines=2)
    assert written("hand_chain")[-1] == "1.37"

    hand.window.tabs.tab.show_only(None)
    hand.settle()
    assert all(hand[name].isVisible() for name in ("hand_weights", "hand_stage", "descent_mode"))


def test_any_two_parts_fill_the_room_without_overlapping(hand):
    tab = hand.window.tabs.tab
    for pair in combinations(PARTS, 2):
        show_only(hand, *pair)
        cards = [card.geometry() for card in tab.findChildren(SheetCard) if card.isVisible()]
        assert all(widgets_in_part(tab, part) for part in pair)
        assert not any(first.intersects(second) for first, second in combinations(cards, 2))
        assert (
            sum(card.width() * card.height() for card in cards) > 0.95 * tab.width() * tab.height()
        )


@pytest.mark.parametrize(
    "table",
    [
        {"classes": 2},
        {"exp": False, "scores": [0, 0, 0]},
        {"exp": False, "subtract": True, "truth": "1"},
        {"large": True},
        {"pixels": [1] * 4, "weights": [[20] * 4, [-20] * 4, [0] * 4], "biases": [100, -100, 0]},
    ],
    ids=str,
)
def test_every_part_can_draw_an_odd_state(hand, table):
    for part in PARTS:
        show_only(hand, part, **table)
    assert not hand.error


def test_every_stage_fits_a_small_window(hand):
    hand.window.resize(1024, 700)
    tab = hand.window.tabs.tab
    for stage in STAGE_CAPTIONS:
        go_to(hand, stage)
        assert tab.size() == tab.parentWidget().size(), stage
        for line in tab.findChildren(TextLine):
            assert line.shown == line.text() or not line.isVisible()
