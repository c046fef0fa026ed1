"""Figures for slides, on matplotlib. It is slow to load, so import this package on first use."""

from digitpad.figures.charts import plot_confusion, plot_curves, plot_lines, plot_sweep
from digitpad.figures.descent import plot_descent, plot_step
from digitpad.figures.page import png_of, save_figure
from digitpad.figures.pictures import plot_pictures, plot_weights
from digitpad.figures.reasons import plot_boundary, plot_why

__all__ = [
    "plot_boundary",
    "plot_confusion",
    "plot_curves",
    "plot_descent",
    "plot_lines",
    "plot_pictures",
    "plot_step",
    "plot_sweep",
    "plot_weights",
    "plot_why",
    "png_of",
    "save_figure",
]
