"""Decide how to read a source, from what the user stated and from a sample of one split."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from digitpad.data import published
from digitpad.data.formats.raw import StoredDrawings, StoredPictures
from digitpad.data.intake import levels, proof, tracing
from digitpad.data.intake.background import (
    Backgrounds,
    are_marks_on_bare_paper,
    look_like_ink,
    resized_picture,
)
from digitpad.data.intake.converting import Decisions, convert_sample
from digitpad.data.intake.part import Part
from digitpad.data.safety import UndecidedError
from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array
from digitpad.treatments import ReadAs, Treatment

SAMPLE = 100  # rows
PICTURE_SAMPLE = 32
ROWS_PER_DIGIT = 10
GREY_PAPER = 12  # of 255
FEWEST = 5  # images; one photo of a twig against the sky looks like ink
DIM_SET = 10  # images; fewer may all be dark by chance


def decide(part: Part, told: Treatment, wanted: ReadAs | None) -> Decisions:
    """The decisions for a part's source. `wanted` is how the data of the model in use was read."""
    if isinstance(part.values, StoredDrawings):
        return Decisions(transpose=bool(told.transpose))
    is_emnist = published.is_stored_transposed(part.origin)
    transpose = is_emnist if told.transpose is None else told.transpose
    decisions = Decisions(transpose=transpose, renumbering=told.renumbering)
    if isinstance(part.values, StoredPictures):
        rows = sample_of(len(part), PICTURE_SAMPLE)
        decoded, _ = tracing.each_picture(part.values.decode, rows)
        if not decoded:
            return decisions  # reading them all will say what is wrong
        pictures = list(decoded.values())
        greys = np.array([resized_picture(picture) for picture in pictures])
    else:
        scale, mix, greys = decide_levels(part.values, part.numbers, told)
        decisions = replace(decisions, scale=scale, mix=mix)
        pictures = [Image.fromarray(grey) for grey in greys[:: len(greys) // PICTURE_SAMPLE + 1]]

    backgrounds = Backgrounds.of(greys)
    as_ink = as_ink_on_paper(decisions, backgrounds, told, wanted)
    if isinstance(part.values, np.ndarray):
        as_ink = stretched_if_dim(as_ink, part.values, backgrounds, told)
        if told.invert is None:
            check_ink_is_one_tone(greys, backgrounds)

    kind = told.pictures or (wanted and wanted.pictures)
    if kind != "resized":
        as_ink = with_what_labels_prove(part, as_ink, told)
        if kind == "ink" or as_ink.are_digits or is_plainly_ink(pictures, greys, backgrounds):
            return as_ink
    return with_what_labels_prove(part, as_things(decisions, backgrounds, told, wanted), told)


def sample_of(count: int, size: int = SAMPLE) -> list[int]:
    """Random rows, because evenly spaced ones can fall in step with the labels."""
    rows = np.random.default_rng(0).choice(count, min(count, size), replace=False)
    return sorted(rows.tolist())


def decide_levels(
    values: Array, numbers: Sequence[int], told: Treatment
) -> tuple[levels.Scale, levels.Mix, Array]:
    """The scale and the mix that make grey bytes of an array's values, and a sample of those."""
    scale: levels.Scale
    if told.range:
        levels.extremes(values, numbers)  # which refuses NaN
        scale = levels.Range(*told.range)
    else:
        scale = levels.scale_of(values, numbers)
    sample = scale.to_bytes(values[sample_of(len(values))])
    if sample.ndim == 3:
        return scale, np.mean, sample
    mix = levels.mix_for(sample)
    return scale, mix, levels.to_grey(sample, mix)


def is_plainly_ink(pictures: list[Image.Image], greys: Array, backgrounds: Backgrounds) -> bool:
    """Whether the pixels alone show ink on paper. `greys` are the same pictures, as small squares.

    Images of 28 × 28 could stay just as they are, so changing their tones takes more proof.
    """
    have_our_size = all(picture.size == (SIDE, SIDE) for picture in pictures)
    are_on_black = np.mean(backgrounds.is_dark & (backgrounds.level <= GREY_PAPER)) > 0.5
    if have_our_size and not are_on_black:
        return len(greys) >= FEWEST and are_marks_on_bare_paper(greys) and look_like_ink(pictures)
    return look_like_ink(pictures)


def as_ink_on_paper(
    decisions: Decisions, backgrounds: Backgrounds, told: Treatment, wanted: ReadAs | None
) -> Decisions:
    """Ink is made bright on black, unless the user or the model's own data says otherwise."""
    invert = told.invert
    if invert is None and wanted and wanted.background != "dark":
        invert = is_opposite(backgrounds, wanted)
    follow_paper = invert is None
    if invert is None:
        invert = backgrounds.usual == "light"

    is_inverted = backgrounds.is_light if follow_paper else np.array(invert)
    paper = np.where(is_inverted, 255 - backgrounds.level, backgrounds.level)
    ends_up_dark = np.where(is_inverted, backgrounds.is_light, backgrounds.is_dark)
    blacken = bool(np.mean(ends_up_dark & (paper > GREY_PAPER)) > 0.5)
    return replace(decisions, invert=invert, follow_paper=follow_paper, blacken=blacken)


def as_things(
    decisions: Decisions, backgrounds: Backgrounds, told: Treatment, wanted: ReadAs | None
) -> Decisions:
    """Pictures of things keep their tones, unless the model learnt on the opposite background."""
    invert = is_opposite(backgrounds, wanted) if told.invert is None else told.invert
    return replace(decisions, pictures="resized", invert=invert)


def is_opposite(backgrounds: Backgrounds, wanted: ReadAs | None) -> bool:
    """Whether these images are on white and the model's were on black, or the reverse."""
    return wanted is not None and {backgrounds.usual, wanted.background} == {"dark", "light"}


def check_ink_is_one_tone(greys: Array, backgrounds: Backgrounds) -> None:
    """Refuse marks on both sides of the paper's tone, as bytes that were read as signed have."""
    are_two_toned = backgrounds.is_in_between.mean() > 0.5
    if are_two_toned and len(greys) >= FEWEST and are_marks_on_bare_paper(greys):
        raise UndecidedError(
            "its marks are both lighter and darker than their background, so the ink could be "
            "either; say which with --invert (dark ink) or --no-invert.",
            "invert",
        )


def stretched_if_dim(
    decisions: Decisions, values: Array, backgrounds: Backgrounds, told: Treatment
) -> Decisions:
    """Ink whose brightest value is far below white has a smaller range, such as 0 to 16."""
    scale = decisions.scale
    if told.range or not isinstance(scale, levels.Range) or scale.low != 0:
        return decisions
    if np.median(backgrounds.level) > GREY_PAPER:
        return decisions  # the brightest value may be the paper's
    brightest = float(values.max())
    share = brightest / scale.high
    is_very_dim = share <= 1 / 8
    is_dim_set = share < 1 / 2 and len(values) >= DIM_SET
    if share > 0 and (is_very_dim or is_dim_set):
        return replace(decisions, scale=levels.Range(0, brightest))
    return decisions


def digit_rows(part: Part) -> list[int]:
    """A few rows of each label from 0 to 10."""
    taken: Counter[str] = Counter()
    rows = []
    for row in np.random.default_rng(0).permutation(len(part))[:5000].tolist():
        label = part.labels and part.labels[row]
        if label and label in proof.DIGIT_LABELS and taken[label] < ROWS_PER_DIGIT:
            taken[label] += 1
            rows.append(row)
    return sorted(rows)


def has_most_digits(part: Part) -> bool:
    return len(set(part.labels or ()) & proof.DIGIT_LABELS) >= proof.MOST_CLASSES


def labels_in(data: Dataset) -> list[str | None]:
    return [data.label(row) for row in range(len(data))]


def with_what_labels_prove(part: Part, presumed: Decisions, told: Treatment) -> Decisions:
    """The decisions with the orientation and the numbering that the part's labels prove, if any.

    What the user stated is never changed.
    """
    if not has_most_digits(part):
        return presumed
    as_digits = replace(presumed, are_digits=True, transpose=False, renumbering=None)
    sample = convert_sample(part, as_digits, digit_rows(part))
    labels = labels_in(sample)
    all_labels = set(part.labels or ()) - {None}
    counts_from_one = all_labels <= proof.DIGIT_LABELS and "0" not in all_labels
    is_numbering_stated = told.keep_labels or told.renumbering

    turns = [presumed.transpose]
    if told.transpose is None:
        turns.append(not presumed.transpose)
    share_to_beat = 0.0
    for transpose in turns:
        answers = proof.answers_to(sample.images.swapaxes(1, 2) if transpose else sample.images)
        renumbering = proof.proved_renumbering(answers, labels) if counts_from_one else None
        digits = proof.renumbered(labels, renumbering)
        share = proof.share_right(answers, digits)
        if proof.are_digits(answers, digits) and share >= share_to_beat:
            renumbering = told.renumbering if is_numbering_stated else renumbering
            return replace(as_digits, transpose=transpose, renumbering=renumbering)
        share_to_beat = share + proof.CLEARLY
    return presumed
