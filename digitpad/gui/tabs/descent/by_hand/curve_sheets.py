"""The three curves, each with a dot to drag: the sigmoid, −ln p, and the loss against a weight."""

from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from digitpad.engine.families import sigmoid
from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.graph import Graph
from digitpad.gui.tabs.descent.by_hand.lettering import fixed, short
from digitpad.gui.tabs.descent.by_hand.worksheet import REACH, Grip, Worksheet
from digitpad.gui.widgets.painting import Brush, shrunk
from digitpad.scenes.by_hand.by_hand_scene import minus_ln
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.sharing_out import shared_out
from digitpad.scenes.by_hand.working import loss_of, one_image_worked, score_that_gives
from digitpad.wording import signed

TANGENT_REACH = 2  # to each side of the dot


class CurveSheet(Worksheet):
    natural = 320, 200
    most_stretch = 2.6, 2.6


class SigmoidSheet(CurveSheet):
    id = "sigmoid"
    heading = "The sigmoid"
    caption = "Drag the dot."

    def draw(self, brush: Brush, room: QRectF) -> None:
        z1, z7, *_ = self.state.class_scores
        gap = z7 - z1
        p = float(sigmoid(np.array(gap)))
        gaps = np.linspace(-6, 6, 121)
        graph = Graph(brush, room, range(-6, 7, 2), (0, 0.5, 1))
        graph.draw_axes("the gap: class 7’s score minus class 1’s", "probability of 7, against 1")
        graph.draw_curve(gaps, sigmoid(gaps))
        words = f"σ({short(gap)}) = {fixed(p)}"
        knob = graph.draw_dot(gap, p, theme.series(1), words, is_falling=False)

        def score_at(place: QPointF) -> float:
            return z1 + graph.x_at(place)

        self.grips.append(Grip(Number("score", 1), shrunk(graph.frame, -10), score_at, knob))


class LossSheet(CurveSheet):
    id = "loss"
    heading = "The loss, −ln p"

    def refresh(self) -> None:
        self.caption = "The dot is the first image." if "hand.likelihood" in self.parts else ""
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        state = self.state
        shares = shared_out(state)
        graph = Graph(brush, room, (0, 0.5, 1), range(6))
        graph.draw_axes("probability of the true class", "loss")
        losses = np.linspace(0, 5, 101)
        graph.draw_curve(np.exp(-losses), losses)
        if shares.is_broken:
            brush.text(graph.frame, "With no probabilities, there is no loss.", "strong", "warning")
            return

        p = shares.probabilities[state.target]
        written = fixed(p, 3) if p >= 0.001 else signed(p, ".1e")
        words = f"−ln {written} = {fixed(minus_ln(p))}"
        knob = graph.draw_dot(p, minus_ln(p), theme.series(state.target), words, is_falling=True)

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
        state = self.state
        weight = state.focused
        w = state.value_of(weight)
        working = one_image_worked(state)
        loss = working.lines.L
        slope = working.slope_of(weight)

        reach = max(REACH, ceil(abs(w)))
        weights = np.linspace(-reach, reach, 61)
        losses = np.array([loss_of(state.with_value(weight, each)) for each in weights])
        tick = max(ceil(losses.max() / 4), 1)
        x_ticks = np.linspace(-reach, reach, 5).tolist()
        graph = Graph(brush, room, x_ticks, range(0, 4 * tick + 1, tick))
        graph.draw_axes(f"{weight.in_words} (now {short(w)})", f"loss: {fixed(loss)}")
        graph.draw_curve(weights, losses)
        ends = np.array([-TANGENT_REACH, TANGENT_REACH])
        graph.draw_curve(w + ends, loss + slope * ends, "ink", width=1.5)
        knob = graph.draw_dot(w, loss, "ink", f"slope {signed(slope)}", is_falling=slope <= 0)
        self.grips.append(Grip(weight, shrunk(graph.frame, -10), graph.x_at, knob))
