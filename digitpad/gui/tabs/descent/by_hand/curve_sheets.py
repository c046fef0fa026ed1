"""The three curves, each with a dot to drag: the sigmoid, −ln p, and the loss against a weight."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.graph import SmallGraph
from digitpad.gui.tabs.descent.by_hand.worksheet import Grip, Worksheet
from digitpad.gui.widgets.painting import Brush, Paint, shrunk
from digitpad.scenes.by_hand.by_hand_curves import (
    NO_LOSS,
    CurveDot,
    DottedCurve,
    loss_curve,
    sigmoid_curve,
    slope_curve,
)
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.working import score_that_gives


def draw_graph(brush: Brush, room: QRectF, curve: DottedCurve) -> SmallGraph:
    """Draw all of a graph but its dot."""
    graph = SmallGraph(brush, room, curve.x_ticks, curve.y_ticks)
    graph.draw_axes(curve.x_name, curve.y_name)
    graph.draw_curve(*curve.line)
    if curve.tangent:
        graph.draw_curve(*curve.tangent, "ink", width=1.5)
    return graph


def draw_dot(graph: SmallGraph, dot: CurveDot | None) -> QRectF | None:
    """Draw a graph's dot if it has one, and return its box."""
    if dot is None:
        return None
    colour: Paint = "ink" if dot.target is None else theme.series(dot.target)
    return graph.draw_dot(dot.x, dot.y, colour, dot.words, dot.is_falling)


class CurveSheet(Worksheet):
    """A worksheet that is one graph."""

    natural = 320, 200
    most_stretch = 2.6, 2.6


class SigmoidSheet(CurveSheet):
    id = "sigmoid"
    heading = "The sigmoid"
    caption = "Drag the dot."

    def draw(self, brush: Brush, room: QRectF) -> None:
        curve = sigmoid_curve(self.state)
        graph = draw_graph(brush, room, curve)
        knob = draw_dot(graph, curve.dot)

        def score_at(place: QPointF) -> float:
            return self.state.class_scores[0] + graph.x_at(place)

        self.grips.append(Grip(Number("score", 1), shrunk(graph.frame, -10), score_at, knob))


class LossSheet(CurveSheet):
    id = "loss"
    heading = "The loss, −ln p"

    def refresh(self) -> None:
        self.caption = "The dot is the first image." if "hand.likelihood" in self.parts else ""
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        state = self.state
        curve = loss_curve(state)
        graph = draw_graph(brush, room, curve)
        knob = draw_dot(graph, curve.dot)
        if knob is None:
            brush.text(graph.frame, NO_LOSS, "strong", "warning")
            return

        def score_at(place: QPointF) -> float:
            return score_that_gives(state, np.clip(graph.x_at(place), 0.001, 0.999))

        if state.exp:
            score = Number("score", state.target)
            self.grips.append(Grip(score, shrunk(graph.frame, -10), score_at, knob))


class SlopeSheet(CurveSheet):
    id = "slope"
    heading = "The loss, as one weight changes"

    def refresh(self) -> None:
        self.caption = f"The image is really a {self.state.truth}. Drag the dot."
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        curve = slope_curve(self.state)
        graph = draw_graph(brush, room, curve)
        knob = draw_dot(graph, curve.dot)
        self.grips.append(Grip(self.state.focused, shrunk(graph.frame, -10), graph.x_at, knob))
