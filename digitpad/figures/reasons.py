"""The figure of why a model answers as it does for one image."""

import numpy as np
from matplotlib.figure import Figure

from digitpad.colours import AGAINST, FOR
from digitpad.engine.arrays import Array
from digitpad.figures.page import ACCENT, INK, MUTED, brief, page, styled
from digitpad.figures.weight_pictures import show
from digitpad.model.explanation import explain, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import family_words, feature_words, percent, standing

MAX_ROWS = 13


@styled
def plot_why(model: Model, image: Array, first: int, second: int) -> Figure:
    """The ink that speaks for one class against another, and the scores that come of it."""
    why, names = explain(model, image), [brief(label) for label in model.classes]
    a, b = names[first], names[second]
    note = standing(model, a, b, why.lead(first, second))
    figure = page(f"Why {a} and not {b}", f"{note}\n{feature_words(model.feature_map).evidence}")
    seen, evidence, scores, outputs = figure.subplots(1, 4, width_ratios=[2, 4, 2.4, 2.4])
    show(seen, image)
    seen.set_title("Image")
    contrast = why.contrast(first, second)
    scale = f"Blue speaks for {b}, orange for {a}"
    shown = show(evidence, contrast, signed_limit([contrast]))
    figure.colorbar(
        shown, cax=evidence.inset_axes((0, -0.09, 1, 0.05)), orientation="horizontal", label=scale
    )
    evidence.set_title("Evidence")

    kept = np.union1d(np.argsort(-why.class_scores)[:MAX_ROWS], [first, second])
    z, means, rows = (
        why.class_scores[kept],
        model.family.outputs(why.scores[None])[0, kept],
        range(len(kept)),
    )
    bars = scores.barh(rows, z, color=[FOR[1] if score > 0 else AGAINST[1] for score in z])
    scores.bar_label(bars, [f"{score:+z.1f}".replace("-", "−") for score in z], padding=3, size=12)
    scores.margins(x=0.45)
    bars = outputs.barh(rows, means, color=ACCENT)
    outputs.bar_label(bars, [percent(mean) for mean in means], padding=3, size=12)
    outputs.set_xlim(min(2.5 * means.min(), 0), 1.5 * max(means.max(), 1))
    for axes, title in ((scores, "Score"), (outputs, family_words(model).output)):
        axes.set_yticks(rows, [names[at] for at in kept], color=INK)
        axes.set(xticks=[], title=title)
        axes.spines[:].set_visible(False)
        axes.axvline(0, color=MUTED, linewidth=0.8)
        axes.invert_yaxis()
    scores.set_ylabel("Class")
    return figure
