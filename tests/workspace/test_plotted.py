import random

import pytest

from digitpad.store.run_store import Record
from digitpad.workspace.kept_run import Run
from digitpad.workspace.plotted import MOST_LINES, Plotted, go_together, names_side_by_side


def run(number, data="MNIST", path="", **recipe):
    source = {"paths": [path]} if path else {}
    recipe = {"family": "softmax", **recipe}
    return Run(Record(f"{number:03}", number, f"Run {number}", recipe, data, source))


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (run(1, "shoes.csv"), run(2), "on shoes.csv"),
        (run(1, "a.csv", "old/a.csv"), run(2, "a.csv", "new/a.csv"), "on another a.csv"),
        (run(1, classes=["3", "8"]), run(2), "on 3 vs 8"),
        (run(1, family="least-squares"), run(2), "with another kind of loss (Least squares)"),
        (run(1, "a.csv"), run(2, "a.csv", "a.csv"), ""),
        (run(1, family="one-vs-all", classes=["8", "3"]), run(2, classes=["3", "8"]), ""),
    ],
)
def test_only_curves_that_can_be_compared_are_plotted_together(first, second, cause):
    plotted = Plotted().after_ticking([first, second])
    assert plotted.runs == ([second] if cause else [first, second])
    assert plotted.remark == (f"Ticked but not plotted: 1 run {cause}." if cause else "")


def test_colours_differ_and_stay_put_and_switching_reaches_every_run():
    rng = random.Random(0)
    runs = [run(number, rng.choice("aaab")) for number in range(30)]
    ticked = []
    plotted = Plotted()
    for _ in range(200):
        chosen = rng.choice(runs)
        is_unticking = chosen in ticked and rng.random() < 0.5
        ticked = [other for other in ticked if other is not chosen]
        if not is_unticking:
            ticked.append(chosen)
        before = plotted.colours
        plotted = plotted.after_ticking(ticked)
        assert is_unticking or chosen in plotted.runs
        assert len(set(plotted.colours.values())) == len(plotted.runs) <= MOST_LINES
        assert all(before.get(each, colour) == colour for each, colour in plotted.colours.items())
        assert all(go_together(each.record, plotted.runs[0].record) for each in plotted.runs)
        assert {*plotted.runs, *plotted.left_out} == set(ticked)

    seen = set(plotted.runs)
    for _ in range(6):
        wanted = plotted.next_in_line
        ticked = [other for other in ticked if other not in wanted] + wanted
        plotted = plotted.after_ticking(ticked)
        seen.update(plotted.runs)
    assert seen == set(ticked)


def test_a_figure_names_its_runs_by_what_differs_among_them_alone():
    runs = [run(1, l2=0.1, seed=4), run(2, l2=1.0, seed=4)]
    assert names_side_by_side(runs) == ["L2 0.1", "L2 1"]
