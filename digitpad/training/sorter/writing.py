"""Make up a number, a sum or a word, and write it in a row in a made-up hand.

Lengths are in heights of a digit, with y = 0 at a digit's top and y = 1 on the line.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.random import Generator

from digitpad.engine.arrays import Array
from digitpad.ink.examples import evenly
from digitpad.ink.strokes import Strokes, box_of
from digitpad.training.sorter.glyphs import (
    PACE,
    Glyph,
    by_hand,
    doodle,
    dot,
    forms,
    from_mnist,
    from_template,
)

DIGIT_SHARES = np.array([15, 20, 9, 7, 9, 9, 7, 9, 7, 8]) / 100  # 0 and 1 give the most trouble
OPERATORS = "++--××÷///"
SHORT_SUMS = [
    "({0})",
    "({0})",
    "({0}{2}{1})",
    "{0}{2}{1}",
    "{0}{2}{1}",
    "-{0}",
    "{0}=",
    "{0}/{1}",
    "+{0}{1}",
    "{0}.{1}",
]
BANDS = 8  # neighbours are slid together until they meet in one of this many bands to a height


def any_number(rng: Generator, most_digits: int = 3, decimal_share: float = 0.15) -> str:
    def digits(most: int) -> str:
        count = rng.integers(1, most + 1)
        return "".join(map(str, rng.choice(10, count, p=DIGIT_SHARES)))

    text = digits(most_digits)
    if rng.random() < 0.12:
        text += "0" * rng.integers(1, 4)
    if rng.random() < decimal_share:
        decimals = digits(3) if rng.random() < 0.8 else digits(1) + "00"
        text += rng.choice([".", ","], p=[0.6, 0.4]) + decimals
    return text


def any_sum(rng: Generator, depth: int = 0) -> str:
    def term() -> str:
        if depth < 2 and rng.random() < 0.2:
            return f"({any_sum(rng, depth + 1)})"
        return any_number(rng, int(rng.integers(1, 4)), decimal_share=0.08)

    text = ("-" if rng.random() < 0.15 else "") + term()
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        text += rng.choice(list(OPERATORS)) + term()
    if depth == 0 and rng.random() < 0.4:
        text += "=" + rng.choice(["", any_number(rng), "-" + any_number(rng)], p=[0.2, 0.7, 0.1])
    return text


def any_text(rng: Generator, sum_share: float) -> str:
    """Return a lone digit or sign, a number or a sum."""
    if rng.random() < sum_share:
        text = any_sum(rng)
        if rng.random() < 0.25:  # where digits are few, a sign has little to be compared with
            first, second = rng.choice(10, 2, p=DIGIT_SHARES)
            text = rng.choice(SHORT_SUMS).format(first, second, rng.choice(list(OPERATORS + "=")))
        return text
    if rng.random() < 0.015:
        return str(rng.choice(list("+×=")))
    if rng.random() < 0.3:
        return str(rng.choice(10, p=DIGIT_SHARES))
    return any_number(rng, 4 if rng.random() < 0.5 else 2, decimal_share=0.45)


@dataclass(frozen=True)
class Hand:
    """A hand is the habits that stay the same along a row."""

    rng: Generator
    sloppiness: float
    slant: float
    width: float
    gap: float
    unevenness: float
    """Sizes, heights and gaps vary by about this much."""
    mnist_share: float
    zero_size: float
    sign_size: float
    sign_gap: float
    sign_middle: float
    bracket_size: float
    dot_size: float
    keeps_a_pitch: bool
    """A 1 gets as much room as any other digit, as it does in the boxes of a form."""
    joins_zeros: bool = False
    own_forms: Mapping[str, Strokes] = field(default_factory=dict)
    """These templates are of characters that only this hand's model knows."""

    @classmethod
    def any(cls, rng: Generator, crowded_share: float) -> Self:
        is_crowded = rng.random() < crowded_share
        return cls(
            rng,
            sloppiness=rng.uniform(0.5, 1.3) if rng.random() < 0.85 else rng.uniform(0.05, 0.5),
            slant=rng.normal(0.05, 0.13) + rng.choice([0, 0, 0.25]),
            width=rng.lognormal(0.03, 0.2),
            gap=rng.uniform(-0.06, 0.1) if is_crowded else rng.lognormal(np.log(0.22), 0.6),
            unevenness=rng.uniform(0.02, 0.16),
            mnist_share=rng.choice([0, 0.3, 0.7]),
            zero_size=min(rng.normal(0.92, 0.15), 1),
            sign_size=rng.lognormal(np.log(0.65), 0.3),
            sign_gap=rng.lognormal(np.log(0.3), 0.6),
            sign_middle=rng.normal(0.56, 0.09),
            bracket_size=1 + rng.gamma(2.5, 0.22),
            keeps_a_pitch=not is_crowded and rng.random() < 0.25,
            dot_size=rng.lognormal(np.log(0.13), 0.55),
        )

    def about(self, size: float) -> float:
        return float(size * np.exp(self.unevenness * self._wobble()))

    def near(self, place: float) -> float:
        return place + 0.6 * self.unevenness * self._wobble()

    def _wobble(self) -> float:
        """Return noise of about unit size. A hand strays far more often than a Gaussian does."""
        return float(np.clip(self.rng.standard_t(4), -4, 4))

    def glyph(self, label: str) -> Glyph:
        """Draw a character at its own size and height."""
        if label in self.own_forms:
            strokes = by_hand(self.own_forms[label], self.rng, self.sloppiness / 2)
            return Glyph(label, strokes).fitted(self.about(1), self.near(0.5))
        if label.isdigit():
            return self._digit(label)
        if label.isalpha():
            return from_template(label, self.rng, self.sloppiness)
        if label == ".":
            middle = self.rng.uniform(0.45, 0.85) if self.rng.random() < 0.25 else self.near(0.93)
            return Glyph(label, [dot(self.dot_size, self.rng)]).moved(0, middle)
        return self._sign(label)

    def _digit(self, digit: str) -> Glyph:
        if self.rng.random() < self.mnist_share:
            glyph = from_mnist(digit, self.rng).scaled(0.9, 1)
        else:
            glyph = from_template(digit, self.rng, self.sloppiness)
        size = self.about(self.zero_size if digit == "0" else 1)
        sinks = digit in "34579" and self.rng.random() < 0.12
        if digit in "57" and len(glyph.strokes) > 1 and self.rng.random() < 0.3:
            glyph = with_a_long_bar(glyph, self.rng.uniform(1.1, 2))
        if sinks:
            return glyph.fitted(1.25 * size, self.near(0.65))
        return glyph.fitted(size, self.near(0.85 - 0.35 * size))

    def _sign(self, sign: str) -> Glyph:
        rng = self.rng
        is_one_line = sign in "-÷/()"  # a line strays less than a figure with corners does
        sloppiness = self.sloppiness * (0.5 if is_one_line else 0.8)
        glyph = from_template("-" if sign == "÷" else sign, rng, sloppiness)
        if sign in "()":
            return glyph.fitted(self.about(self.bracket_size), self.near(0.54))
        if sign == "/":
            return glyph.fitted(self.about(rng.uniform(0.85, 1.6)), self.near(0.55))
        if sign == ",":
            size = rng.uniform(0.25, 0.8)
            return glyph.fitted(size, self.near(0.8 + 0.4 * size))

        size = self.sign_size * rng.lognormal(0, 0.3 if sign == "-" else 0.18)
        is_low = sign == "-" and rng.random() < 0.1
        middle = self.near(0.85 if is_low else self.sign_middle)
        glyph = glyph.fitted(size, 0).times(turning(rng.normal(-0.03, 0.08)))
        if sign == "÷":
            places = rng.normal([[0.5, -0.4], [0.5, 0.4]], 0.12) * size
            dots = [dot(self.dot_size, rng) + place for place in places]
            glyph = Glyph(sign, [*glyph.strokes, *dots])
        return glyph.moved(0, middle)

    def write(self, text: Sequence[str]) -> list[Glyph]:
        """Set the characters side by side, and then lean and tilt the row."""
        glyphs: list[Glyph] = []
        for label in text:
            glyph = self.glyph(label).scaled(self.width, 1)
            if glyphs:
                glyph = beside(glyphs[-2:], glyph, self._gap(glyphs[-1].label or "", label))
                if self.joins_zeros and label == "0" and glyphs[-1].label in ("0", "5"):
                    glyphs[-1] = joined_at_the_top(glyphs[-1], glyph)
            glyphs.append(glyph)
        return self.leaning(glyphs)

    def _gap(self, before: str, after: str) -> float:
        if before in ".," or after in ".,":
            return self.rng.lognormal(np.log(0.15 + 0.4 * abs(self.gap)), 0.45)
        if before in OPERATORS + "=" or after in OPERATORS + "=":
            return self.sign_gap * self.rng.lognormal(0, 0.35)
        if before in "()" or after in "()":
            return self.rng.lognormal(np.log(0.12 + 0.5 * abs(self.gap)), 0.45)
        if self.gap < 0.1 and before == after == "0":  # hurried zeros run into one another
            return self.rng.uniform(-0.15, 0.05)
        room_for_ones = 0.25 * [before, after].count("1") if self.keeps_a_pitch else 0
        return self.gap * self.rng.lognormal(0, 0.35) + self.rng.normal(0, 0.03) + room_for_ones

    def leaning(self, glyphs: Sequence[Glyph]) -> list[Glyph]:
        tilt = self.rng.normal(-0.01, 0.04)
        matrix = np.array([[1, tilt], [-self.slant, 1]])
        if self.rng.random() < 0.08:  # the page lies crooked
            matrix = matrix @ turning(self.rng.normal(0, 0.15))
        return [glyph.times(matrix) for glyph in glyphs]

    def word(self) -> list[Glyph]:
        """Write a word that is not to be read, in capitals or in small letters, joined or not."""
        rng = self.rng
        letters = sorted(label for label in forms() if label.isalpha())
        capitals = [letter for letter in letters if letter.isupper()]
        small = [letter for letter in letters if letter.islower()]
        if rng.random() < 0.25:
            text = list(rng.choice(capitals, rng.integers(2, 6)))
        else:
            text = [rng.choice(letters), *rng.choice(small, rng.integers(1, 7))]
        neat = replace(self, sloppiness=0.6 * self.sloppiness, gap=rng.uniform(0.04, 0.15))
        glyphs = neat.write(text)
        parts = [list(glyphs[0].strokes)]
        join_share = rng.choice([0, 0.7, 1]) if text[-1].islower() else 0
        for glyph in glyphs[1:]:
            first, *rest = glyph.strokes
            if rng.random() < join_share:
                parts[-1] += [evenly(np.vstack([parts[-1].pop(), first]), PACE), *rest]
            else:
                parts.append([first, *rest])
        return [Glyph(None, strokes) for strokes in parts]

    def scribble(self) -> list[Glyph]:
        """Write one thing that is not to be read: a capital, or a doodle."""
        if self.rng.random() < 0.3:
            return self.leaning([Glyph(None, by_hand(doodle(self.rng), self.rng, 0.5))])
        capital = self.rng.choice(sorted(label for label in forms() if label.isupper()))
        return [replace(glyph, label=None) for glyph in self.write([capital])]


def turning(angle: float) -> Array:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def is_bar(stroke: Array) -> bool:
    width, height = np.ptp(stroke, axis=0)
    return bool(width > 3 * height)


def with_a_long_bar(glyph: Glyph, stretch: float) -> Glyph:
    def stretched(bar: Array) -> Array:
        left_end = bar[bar[:, 0].argmin()]
        return np.asarray(left_end + stretch * (bar - left_end))

    return replace(glyph, strokes=[stretched(s) if is_bar(s) else s for s in glyph.strokes])


def beside(earlier: Sequence[Glyph], glyph: Glyph, gap: float) -> Glyph:
    """Move a glyph to the right of others. The smaller the gap, the more it tucks in under them."""
    strokes = [stroke for one in earlier for stroke in one.strokes]
    if earlier[-1].label == "5" and len(earlier[-1].strokes) > 1 and is_bar(strokes[-1]):
        strokes.pop()  # the bar of a 5 is drawn last, and may hang over the next digit
    before = np.concatenate(strokes)
    after = glyph.points
    by_boxes = before[:, 0].max() - after[:, 0].min()
    are_level = np.abs(before[:, 1, None] - after[:, 1]) < 1 / BANDS
    reaches = (before[:, 0, None] - after[:, 0])[are_level]
    by_ink = max(reaches.max(initial=-np.inf), by_boxes - 0.25)
    tucked_share = np.clip(1 - gap / 0.3, 0, 1)
    if np.ptp(after, axis=0).max() < 0.3:  # a point that was tucked in would be no point
        tucked_share /= 2
    return glyph.moved(by_boxes + tucked_share * (by_ink - by_boxes) + gap, 0)


def joined_at_the_top(glyph: Glyph, following: Glyph) -> Glyph:
    """Add the line along which a hurried pen runs on to the next zero."""
    start, end = (one.points[one.points[:, 1].argmin()] for one in (glyph, following))
    sagging_middle = (start + end) / 2 + [0, 0.08]
    link = evenly(np.array([start, sagging_middle, end]), PACE)
    return replace(glyph, strokes=[*glyph.strokes, link])


def box_of_all(glyphs: Sequence[Glyph]) -> tuple[float, float, float, float]:
    return box_of(np.concatenate([glyph.points for glyph in glyphs]))


def any_row(hand: Hand, sum_share: float, word_share: float) -> list[Glyph]:
    """Write a number or a sum, or words, or both."""
    rng = hand.rng
    if rng.random() > word_share:
        return hand.write(any_text(rng, sum_share))
    glyphs = hand.scribble() if rng.random() < 0.4 else hand.word()
    while rng.random() < 0.35:
        more = hand.word() if rng.random() < 0.5 else hand.write(any_number(rng))
        first, second = (glyphs, more) if rng.random() < 0.7 else (more, glyphs)
        shift = box_of_all(first)[2] - box_of_all(second)[0] + rng.uniform(0.3, 1)
        glyphs = [*first, *(glyph.moved(shift, 0) for glyph in second)]
    return glyphs


def any_page(hand: Hand) -> list[Glyph]:
    """Write several rows: numbers, sums and words, or digits in a grid or in a column."""
    rng = hand.rng
    is_grid = rng.random() < 0.5
    columns = rng.choice([1, 3, 6, 10])
    grid_hand = replace(hand, gap=rng.uniform(0.3, 2.5))
    row_gap = rng.uniform(0.25, 2 if is_grid else 1)
    glyphs: list[Glyph] = []
    for _ in range(rng.integers(2, 7)):
        if is_grid:
            row = grid_hand.write([str(digit) for digit in rng.integers(10, size=columns)])
        else:
            row = any_row(hand, sum_share=0.2, word_share=0.2)
        down = box_of_all(glyphs)[3] + row_gap - box_of_all(row)[1] if glyphs else 0
        across = rng.normal(0, 0.2)
        glyphs += [glyph.moved(across, down) for glyph in row]
    return glyphs


def with_slips(glyphs: list[Glyph], rng: Generator) -> list[Glyph]:
    """Now and then, add what a pen leaves by mistake or for show: a tap, or an underline."""
    left, top, right, bottom = box_of_all(glyphs)
    if rng.random() < 0.012:
        place = rng.uniform([left - 0.4, top - 0.3], [right + 0.4, bottom + 0.1])
        return [*glyphs, Glyph(None, [dot(0.05, rng) + place])]
    if rng.random() < 0.02 and len(glyphs) > 1:
        ends = rng.normal([[left, bottom + 0.2], [right, bottom + 0.2]], 0.08)
        return [*glyphs, Glyph(None, [evenly(ends, PACE)])]
    return glyphs
