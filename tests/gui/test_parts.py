"""A view shows only the parts that a lesson names, and can then be whole again."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLabel, QTabBar, QWidget

from digitpad.course.lesson_targets import PAD_PARTS, TAB_TARGETS
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.layout import LayoutBox, column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
    keep_only,
    only_in_part,
    set_visible,
    widgets_in_part,
)
from tests.support.drawings import DIGITS
from tests.support.driver import pause

CONTROLS = (QAbstractButton, QComboBox, QTabBar, QAbstractSlider)
DESCENT = [part for part in TAB_TARGETS["descent"].parts if not part.startswith("hand.")]
DRAWING = [part for part in DESCENT if part.startswith(("worked_step", "practice", "test"))]
COMPARE = ["compared_rows", "disagreements"]
VIEWS = {
    **{(tab, ""): TAB_TARGETS[tab].parts for tab in TABS if tab != "descent"},
    ("descent", "numbers"): [part for part in DESCENT if part not in DRAWING],
    ("descent", "drawing"): DRAWING,
    ("weights", ""): [part for part in TAB_TARGETS["weights"].parts if part not in COMPARE],
    ("weights", "compare"): COMPARE,
}
# Every control that comes with a part. The parts that are not listed have none.
CONTROLS_OF_PARTS = {
    "pad": {"clear"},
    "shift": {"shift"},
    "contrast": {"this_class", "that_class"},
    "start": {"start", "stop"},
    "form.rate": {"learning_rate_slider"},
    "form.batch_size": {"batch_size_slider"},
    "form.l2": {"l2_slider"},
    "form.limit": {"limit_slider"},
    "descent_step": {"descent_step", "descent_play", "descent_reset"},
    "practice_step": {"true_class", "practice_step", "practice_reset"},
    "practice_feed": {"feed_1", "feed_10", "feed_1000"},
    "enlarged": {"enlarge", "minus"},
    "replay": {"replay", "epoch"},
    "disagreements": {"swap_pair"},
    "boundary_points": {"adding", "boundary_reset"},
} | {
    part: {part}
    for part in (
        *("descent_rate", "descent_l2", "descent_optimizer", "descent_family", "throw_point"),
        *("degree", "boundary_hidden", "boundary_l2"),
    )
}


def in_sight(view):
    return [widget for widget in view.findChildren(QWidget) if widget.isVisible()]


def controls_of(view):
    names = {widget.objectName() for widget in in_sight(view) if isinstance(widget, CONTROLS)}
    return names - {"", "qt_tableview_cornerbutton"}  # Qt's own scroll bars and corners


def arrangement(view):
    """What is in sight, and how the rows and the columns that hold it share their room."""
    widgets = set(in_sight(view))
    boxes = [box for box in view.findChildren(LayoutBox) if box.parentWidget().isVisible()]
    shares = {
        box: (box.direction(), list(filter(None, map(box.stretch, range(box.count())))))
        for box in boxes
    }
    return {"in sight": widgets} | shares


def show(app, tab, parts, view=""):
    app.tab(tab)
    app.window.tabs.tab.show_view(view)
    app.settle()
    app.window.tabs.tab.show_only(parts)
    app.settle()
    return app.window.tabs.tab


def test_a_view_and_a_lesson_never_undo_what_the_other_has_hidden(qtbot):
    kept, other, extra, unmarked = (QLabel(name) for name in "abcd")
    line = row(in_part(other, "other"), unmarked)
    view = panel(column(in_part(kept, "kept"), (line, 3), only_in_part(extra, "kept")))
    qtbot.addWidget(view)
    view.show()

    def shown():
        return "".join(
            label.text() for label in (kept, other, extra, unmarked) if label.isVisible()
        )

    assert shown() == "abd"
    keep_only(view, ["kept"])
    set_visible(other, True)
    set_visible(unmarked, False)
    assert (shown(), view.layout().stretch(1)) == ("ac", 0)
    keep_only(view, None)
    assert (shown(), view.layout().stretch(1)) == ("ab", 3)


@pytest.mark.parametrize(("key", "view"), VIEWS)
def test_each_part_is_shown_alone_and_the_tab_comes_back_as_it_was(app, key, view):
    app.draw(DIGITS["3"])
    tab = show(app, key, None, view)
    before = arrangement(tab)
    for part in VIEWS[key, view]:
        if view == "numbers":
            is_newtons = part in ("parabola", "distances")
            app.work.descent.change(optimizer="newton" if is_newtons else "gd")
        tab.show_only([part])
        app.settle()
        tab.outdate()
        app.settle()
        tab.grab()
        assert widgets_in_part(tab, part), part
        assert controls_of(tab) == CONTROLS_OF_PARTS.get(part, set()), part
    tab.show_only(None)
    app.settle()
    assert arrangement(tab) == before


def test_each_part_of_the_pad_is_shown_alone_while_the_user_draws(app):
    pad = app.window.findChild(PadPanel)
    app.draw(DIGITS["3"])
    before = arrangement(pad)
    names = {"pad": "canvas", "seen": "seen_large"}
    everything = {names.get(part, part) for part in PAD_PARTS}
    for part in PAD_PARTS:
        pad.show_only([part])
        app.work.pad.changed.emit()
        app.settle()
        assert {name for name in everything if app[name].isVisible()} == {names.get(part, part)}
        assert controls_of(pad) == CONTROLS_OF_PARTS.get(part, set())
    pad.show_only(["seen"])
    app.settle()
    assert app["seen_large"].squares()[0].width() > 250
    pad.show_only(None)
    app.settle()
    assert arrangement(pad) == before


def test_the_flow_draws_only_the_named_stages_and_keeps_the_answer_back(app):
    app.draw(DIGITS["3"])
    tab = show(app, "why", ["flow.image", "flow.evidence"])
    tab.grab()
    assert {cell.column for cell in app["flow"].cells} == {"image", "evidence"}
    assert "How it reads a digit" in [label.text() for label in tab.findChildren(QLabel)]


def test_a_boundary_is_fitted_without_its_buttons_and_takes_no_points_unless_offered(app):
    tab = show(app, "boundary", ["decision_regions", "degree"])
    plane = app.work.plane
    app["degree"].setValue(app["degree"].value() + 1)
    app.wait(lambda: plane.is_settled)
    count = len(plane.boundary.points)
    app.drag("decision_regions", (2.5, 2.5))
    assert len(plane.boundary.points) == count
    tab.show_only(["decision_regions", "boundary_points"])
    pause(500)  # or the next click would be half of a double one
    app.drag("decision_regions", (-2.5, 2.5))
    assert len(plane.boundary.points) == count + 1


@pytest.mark.parametrize("part", ["loss", "accuracy"])
def test_a_plot_of_runs_names_its_lines_under_the_curves(app, part):
    app.train(limit=200, epochs=3)
    tab = show(app, "train", [part])
    (key,) = [widget for widget in in_sight(tab) if getattr(widget, "entries", None)]
    assert [entry.name for entry in key.entries] == ["Pixels, L-BFGS", "training", "validation"]
    plot_bottom = app[part].mapTo(tab, QPointF(0, app[part].height())).y()
    assert key.mapTo(tab, QPointF()).y() >= plot_bottom


def test_recall_and_precision_wait_until_they_are_named(app):
    tab = show(app, "mistakes", ["confusion_matrix"])
    matrix = app["confusion_matrix"]
    assert matrix.isRowHidden(10)
    assert matrix.isColumnHidden(10)
    tab.show_only(["class_scores"])
    app.settle()
    right = int(matrix.item(0, 0).text())
    assert app["class_scores"].item(0, 0).text() == f"{right} / 980 = {right / 980:.1%}"
    assert app["class_scores"].item(0, 1).text().endswith(f"= {matrix.item(10, 0).text()}%")


def test_the_points_stay_still_unless_they_can_be_thrown(app):
    tab = show(app, "descent", ["landscape", "fitted_curve"], "numbers")
    descent = app.work.descent
    point = descent.landscape.x[0], 0
    app.drag("fitted_curve", point, (3, 0))
    assert descent.state.x is None
    tab.show_only(["fitted_curve", "throw_point"])
    pause(500)  # or the next click would be half of a double one
    app.drag("fitted_curve", point, (3, 0))
    assert descent.state.x is not None


def test_a_path_cannot_be_dragged_away_without_the_buttons_that_bring_it_back(app):
    tab = show(app, "descent", ["landscape", "fitted_curve"], "numbers")
    descent = app.work.descent
    descent.step()
    app.settle()
    state = descent.state
    app.drag("landscape", (2, -2))
    app.drag("fitted_curve", (descent.landscape.x[0], 0), (3, 0))
    assert descent.state == state
    tab.show_only(["landscape", "descent_step"])
    pause(500)  # or the next click would be half of a double one
    app.drag("landscape", (1, -1))
    assert descent.state.dot == pytest.approx((1, -1), abs=0.05)
