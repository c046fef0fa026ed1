"""Showing only some parts of a view, as a lesson's step does.

A view marks its widgets with `in_part`. `keep_only` then hides every widget that is not in one of
the named parts, and every card that this leaves empty. Where a view hides and shows a widget for
reasons of its own, it calls `set_visible`, so that neither undoes what the other has hidden.
"""

from collections.abc import Collection
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QStackedLayout, QWidget

Parts = Collection[str] | None
"""The names of the parts to show, from `course/lesson_targets.py`. None is the whole view."""
AnyWidget = TypeVar("AnyWidget", bound=QWidget)


def in_part(widget: AnyWidget, *parts: str) -> AnyWidget:
    """Mark a widget, with all that is inside it, as shown with any of these parts."""
    widget.setProperty("parts", " ".join(parts))
    return widget


def only_in_part(widget: AnyWidget, *parts: str) -> AnyWidget:
    """Mark a widget as shown with any of these parts, but hidden in the whole view."""
    widget.setProperty("is_not_in_whole", True)
    _leave_out(widget, True)
    return in_part(widget, *parts)


def parts_of(widget: QWidget) -> list[str]:
    return str(widget.property("parts") or "").split()


def widgets_in_part(view: QWidget, part: str) -> list[QWidget]:
    """The widgets of a view that make up one of its parts, and are in sight."""
    widgets = view.findChildren(QWidget)
    return [widget for widget in widgets if part in parts_of(widget) and widget.isVisibleTo(view)]


def is_among(parts: Parts, *names: str) -> bool:
    """Whether any of these names is one of the parts. The whole view (None) has every part."""
    return parts is None or any(name in parts for name in names)


def set_visible(widget: QWidget, is_wanted: bool) -> None:
    """Show or hide a widget. One that `keep_only` has left out stays hidden until it is let in."""
    widget.setProperty("is_wanted", is_wanted)
    widget.setVisible(is_wanted and not widget.property("is_left_out"))


def keep_only(view: QWidget, parts: Parts) -> bool:
    """Hide what is inside a view but in none of these parts. Return whether anything is left."""
    marks = parts_of(view)
    if parts is None and view.property("is_not_in_whole"):
        return False
    if marks:
        return is_among(parts, *marks)
    if isinstance(view, QScrollArea) and (content := view.widget()):
        return keep_only(content, parts)
    layout = view.layout()
    has_something = layout is not None and _keep_only_in_layout(layout, parts)
    return has_something or parts is None


def _keep_only_in_layout(layout: QLayout, parts: Parts) -> bool:
    """Do as `keep_only` does, for the widgets and the layouts that a layout holds.

    They are found among the children, and not with `itemAt`. PySide goes on holding the items that
    `itemAt` gives after Qt has deleted them, which can crash the process much later.
    """
    has_something = False
    holder = layout.parentWidget()
    for widget in holder.children() if holder else ():
        if isinstance(widget, QWidget) and layout.indexOf(widget) >= 0:
            is_kept = keep_only(widget, parts)
            if not isinstance(layout, QStackedLayout):  # which shows and hides its own pages
                _leave_out(widget, not is_kept)
            has_something |= is_kept
    for inner in layout.children():
        if isinstance(inner, QLayout):
            is_kept = _keep_only_in_layout(inner, parts) or parts is None
            if isinstance(layout, QBoxLayout):
                _give_room(layout, layout.indexOf(inner), inner, is_kept)
            has_something |= is_kept
    return has_something


def _leave_out(widget: QWidget, is_left_out: bool) -> None:
    if is_left_out == bool(widget.property("is_left_out")):
        return
    if is_left_out:
        widget.setProperty("is_wanted", not _was_hidden_on_purpose(widget))
    widget.setProperty("is_left_out", is_left_out)
    set_visible(widget, widget.property("is_wanted"))


def _was_hidden_on_purpose(widget: QWidget) -> bool:
    """Whether code hid a widget. Qt also calls a new one hidden, until its layout shows it."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def _give_room(layout: QBoxLayout, index: int, inner: QLayout, is_kept: bool) -> None:
    """Take away an emptied row's or column's share of the spare room, or give it back."""
    share = inner.property("share")
    if is_kept and share is not None:
        layout.setStretch(index, share)
        inner.setProperty("share", None)
    elif not is_kept and share is None:
        inner.setProperty("share", layout.stretch(index))
        layout.setStretch(index, 0)
