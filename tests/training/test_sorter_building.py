import numpy as np

from digitpad.ink.strokes import figure_of
from digitpad.reader.grouping import Row
from digitpad.reader.kinds import CHARACTER, KINDS, NOT_WHOLE, STRAY
from digitpad.reader.search import Reader
from digitpad.reader.sorter import Sorter, SortingTask, shipped_sorter
from digitpad.training.sorter.building import batch_of_examples, fit_judge
from digitpad.training.sorter.glyphs import Glyph
from digitpad.training.sorter.labelling import kinds_in_picture
from tests.support.drawings import DIGITS, line
from tests.support.sums import sum_strokes


def test_a_digit_that_swallows_a_point_or_is_misread_is_not_whole():
    three, point, speck = DIGITS["3"], [line(0.8, 0.8, 0.81, 0.81)], [line(1.1, 0.1, 1.1, 0.12)]
    row = Row(figure_of([*three, *point, *speck]), height=0.65)
    glyphs = [Glyph("3", three), Glyph(".", point)]

    def kinds(read_as):
        numbers = kinds_in_picture(row, glyphs, 0.03, np.full(len(row.candidates), read_as))
        return {run: KINDS[number] for run, number in zip(row.candidates, numbers, strict=True)}

    wanted = {(0, 1): CHARACTER, (0, 2): NOT_WHOLE, (1, 2): ".", (2, 3): STRAY}
    assert wanted.items() <= kinds("3").items()
    assert kinds("8")[0, 1] == NOT_WHOLE


def test_the_shipped_sorter_fits_the_rows_that_are_generated_today():
    """It fails if the measures or the generator have changed, and the sorter was not rebuilt."""
    sorter = shipped_sorter()
    least_accuracy = {
        SortingTask.STROKES: 0.96,
        SortingTask.OWN: 0.9,
        SortingTask.MARKS: 0.75,
        SortingTask.PIECES: 0.82,
    }
    for task, least in least_accuracy.items():
        measures, kinds = batch_of_examples(sorter, task, 60, np.random.default_rng(1))
        assert np.mean(sorter.judges[task](measures).argmax(axis=1) == kinds) > least, task


def test_a_judge_that_is_fitted_and_saved_reads_a_sum(handwriting, tmp_path):
    shipped = shipped_sorter()
    rng = np.random.default_rng(0)
    judge = fit_judge(batch_of_examples(shipped, SortingTask.STROKES, 400, rng), 1e-3, rng)
    Sorter(shipped.shape_axes, {**shipped.judges, SortingTask.STROKES: judge}).save(
        tmp_path / "s.npz"
    )
    reader = Reader(handwriting, Sorter.load(tmp_path / "s.npz"))
    assert reader.reading(*reader.find([figure_of(sum_strokes("25+3.5"))])).label == "25+3.5"
