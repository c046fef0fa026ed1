"""The figure of the pad: the drawing, what the model sees, and its answer."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from wcwidth import width as width_of

from digitpad.colours import ACCENT, INK, MUTED, PALE, RULE
from digitpad.figures.model_note import model_note
from digitpad.figures.number_table import TypeFitter, write
from digitpad.figures.pad_chart import PadChart
from digitpad.figures.page import brief, fill, page, styled
from digitpad.figures.weight_pictures import show
from digitpad.model.model_words import family_words, tied_classes
from digitpad.model.trained import Sign
from digitpad.store.export.answer_text import rows_with_values
from digitpad.wording import leaders, percent

MOST_BARS = 12  # for the likeliest classes
MOST_BARS_BESIDE = 4
MOST_ANSWER_LINES = 6
ANSWER_LETTERS = 24  # on a line
ANSWER_TYPE = 90  # points, at most
PEN_WIDTH = 9  # points
# Beside another figure, the pad's parts lie one over another. These are shares of the page.
SIDE_WIDTH = 0.2
SIDE_LEFT = 0.035
PART_WIDTH = 0.15
SIDE_TOP = 0.9
SIDE_BOTTOM = 0.16
TITLE_HEIGHT = 0.06


@styled
def plot_pad(chart: PadChart) -> Figure:
    """Draw the shown parts of the pad, side by side."""
    figure = page(title_of(chart), note_on(chart))
    drawers = drawers_of(chart, MOST_BARS)
    row_of_axes = figure.subplots(1, len(drawers), squeeze=False)[0]
    for draw, axes in zip(drawers, row_of_axes, strict=True):
        axes.set_box_aspect(1)
        draw(axes)
    return figure


@styled
def add_pad(plot: Callable[[], Figure], chart: PadChart) -> Figure:
    """Draw another figure, and make room on its left for the shown parts of the pad."""
    figure = plot()
    if not isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
        return figure  # it has placed all its parts itself, and so has no room to give
    figure.set_layout_engine("constrained", rect=(SIDE_WIDTH, 0, 1 - SIDE_WIDTH, 1))
    drawers = drawers_of(chart, MOST_BARS_BESIDE)
    height = (SIDE_TOP - SIDE_BOTTOM) / len(drawers)
    for place, draw in enumerate(drawers, start=1):
        bottom = SIDE_TOP - place * height
        axes = figure.add_axes((SIDE_LEFT, bottom, PART_WIDTH, height - TITLE_HEIGHT))
        axes.set_anchor("N")
        draw(axes)
    return figure


def drawers_of(chart: PadChart, most_bars: int) -> list[Callable[[Axes], None]]:
    drawers: dict[str, Callable[[Axes], None]] = {
        "pad": lambda axes: draw_sheet(axes, chart),
        "seen": lambda axes: draw_seen(axes, chart),
        "verdict": lambda axes: draw_answer(axes, chart),
        "probabilities": lambda axes: draw_bars(axes, chart, most_bars),
    }
    return [draw for part, draw in drawers.items() if part in chart.parts]


def title_of(chart: PadChart) -> str:
    if "verdict" in chart.parts or "probabilities" in chart.parts:
        return "What the model makes of it"
    return "The model gets 28 × 28 pixels" if "seen" in chart.parts else "What there is to read"


def note_on(chart: PadChart) -> str:
    sentences = []
    if "probabilities" in chart.parts:
        if isinstance(chart.character, Sign):
            sentences.append("The bars are those of a second model, which reads the signs.")
        elif len(chart.model.classes) > MOST_BARS:
            sentences.append(f"The bars are the longest of {len(chart.model.classes):,}.")
        sentences.append(family_words(chart.model).caveat)
    sentences.append(model_note(chart.model, chart.model_name))
    return " ".join(filter(None, sentences))


def draw_sheet(axes: Axes, chart: PadChart) -> None:
    axes.set_title("The pad")
    if chart.picture is not None:
        show(axes, chart.picture)
        return
    for stroke in chart.strokes:
        # The marker at its start shows a stroke that is only a dot.
        axes.plot(
            *stroke.T, "o-", color=INK, linewidth=PEN_WIDTH, solid_capstyle="round",
            markersize=PEN_WIDTH, markeredgewidth=0, markevery=[0],
        )  # fmt: skip
    axes.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], aspect="equal")
    axes.spines[:].set(visible=True, color=RULE)


def draw_seen(axes: Axes, chart: PadChart) -> None:
    axes.set_title("What it sees")
    show(axes, chart.image)


def draw_answer(axes: Axes, chart: PadChart) -> None:
    reading = chart.reading
    rows = rows_with_values(reading) or ["nothing"]
    if tied_classes(reading):
        rows = ["a tie"]
    lines = [line for row in rows for line in fill(row, ANSWER_LETTERS).splitlines()]
    if len(lines) > MOST_ANSWER_LINES:
        lines = [*lines[: MOST_ANSWER_LINES - 1], "…"]
    axes.set_title("Its guess" if reading.label and reading.unsure else "Its answer")
    axes.axis("off")
    write(axes, 0.5, 0.5, "\n".join(lines), MUTED if reading.unsure else INK, is_bold=True)
    longest_line = max([1, *map(width_of, lines)])
    axes.add_artist(TypeFitter(1.2 * longest_line, len(lines), ANSWER_TYPE))


def draw_bars(axes: Axes, chart: PadChart, most_bars: int) -> None:
    """Draw the likeliest classes, in the model's order. With nothing read, every bar is empty."""
    character = chart.character
    outputs = character.probabilities if character else dict.fromkeys(chart.model.classes, 0.0)
    likeliest = sorted(outputs, key=lambda label: -outputs[label])[:most_bars]
    labels = [label for label in outputs if label in likeliest]
    values = [outputs[label] for label in labels]
    winners = leaders(outputs)
    winner = winners[0] if len(winners) == 1 else None  # in a tie, no bar stands out
    colours = [ACCENT if label == winner else PALE for label in labels]
    bars = axes.barh(range(len(labels)), values, color=colours)
    if character:
        axes.bar_label(bars, [percent(value) for value in values], padding=3, size=13)
    # The numbers need room beyond the bars, and least squares can leave the range from 0 to 1.
    lowest = min(values)
    axes.set_xlim(lowest - 0.9 if lowest < 0 else 0, 1.5 * max(1, *values))
    axes.set_yticks(range(len(labels)), [brief(label, 8) for label in labels], color=INK)
    axes.set(xticks=[], title=family_words(chart.model).output)
    axes.spines[:].set_visible(False)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.invert_yaxis()
