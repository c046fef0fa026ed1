"""On a small data set the window leads with cross-validation, and offers digits only for digits."""

import numpy as np

import digitpad
from digitpad.wording import score_in_words, score_percent
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS


def test_a_small_run_leads_with_its_own_recipe_cross_validated(app, tmp_path, small):
    path = FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100])
    app.drop(path)
    app.train(epochs=2, l2=0.5)
    expected = digitpad.cross_validate(path, features="pixels", epochs=2, l2=0.5)
    words = score_in_words(expected.score, "right on new rows")
    assert app["cross_validated"].isVisible()
    assert app["cross_validated"].text() == f"Cross-validated: {words}"
    assert {"±", "–"} & set(app["runs"].model().index(0, 3).data())

    app.tab("mistakes")
    wrong = len(expected.evaluation.most_confident())
    headline = f"{score_percent(expected.score)} right: {wrong} wrong of 100"
    assert (app["rows"].currentText(), app["summary"].text()) == ("Cross-validation", headline)
    assert app["scored_on"].text().startswith("Give or take")

    # Neither a picked cell nor the usual entry pins the rows for the next model.
    app.click_cell("confusion_matrix", 1, 1)
    app.choose("rows", "Rows it never saw")
    app.settle()
    assert app["summary"].text().endswith(" of 10")
    app.choose("rows", "Cross-validation")
    app.restart()
    app.tab("mistakes")
    assert app["summary"].text() == headline
    app.choose("model", "Plain pixels")
    app.settle()
    assert app["scored_on"].text() == "On the test split of MNIST."


def test_mistakes_follows_edits_and_says_that_they_flatter(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100]))
    app.train(epochs=2)
    app.tab("mistakes")
    source = app.work.sources.opened
    app.work.sources.edit(source, lambda edits: edits.drop(source.load("training"), 0))
    app.settle()
    assert app["summary"].text().endswith(" of 99")
    assert "You changed 1 row" in app["data_remarks"].text()
    assert "has changed since" in app["data_remarks"].text()
    app.train(epochs=2)
    assert app["score_caveat"].isVisible()
    assert "You changed 1 row" in app["score_caveat"].text()


def test_a_model_that_its_recipe_would_not_give_is_scored_as_it_is(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100]))
    app.fill()
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch == 1)
    assert app.work.mistakes.in_effect.rows == "unseen"
    app.click("stop")
    app.finish()
    assert app.work.mistakes.in_effect.rows == "unseen"
    assert "Stopped" in app["status"].text()
    assert not app["cross_validated"].isVisible()


def test_digits_are_not_offered_for_other_things_that_are_labelled_0_to_9(app, tmp_path, small):
    def offers():
        app.unfold("settings", "l2")
        app.unfold("more_settings", "seed")
        names = "example", "use_my_drawings", "with_drawings", "styles"
        return {app[name].isVisible() for name in names}

    app.work.drawings.add(DIGITS["7"], "7")
    app.tab("train")
    assert offers() == {True}
    app.click("with_drawings")

    things = np.ascontiguousarray(np.rot90(small.images[:100], axes=(1, 2)))
    app.drop(FORMS["Kaggle"](tmp_path, things, small.targets[:100]))
    app.train(epochs=1)
    assert offers() == {False}
    assert app.work.models.current.trained_on.drawings == 0
    assert "digit" not in app["canvas"].invitation + app["test_digit"].text()
    app.restart()
    assert not app.window.example.is_playing


def test_after_a_restart_the_pads_run_is_cross_validated_again(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100]))
    app.train(epochs=2)
    headline = app["cross_validated"].text()
    app.restart()
    app.tab("train")
    assert (app["cross_validated"].isVisible(), app["cross_validated"].text()) == (True, headline)

    app.choose("model", "Plain pixels")
    app.settle()
    assert not app["cross_validated"].isVisible()
    app.choose("model", "Last run")
    app.settle()
    assert app["cross_validated"].isVisible()

    source = app.work.sources.opened
    app.work.sources.edit(source, lambda edits: edits.drop(source.load("training"), 0))
    app.settle()
    assert (app["cross_validated"].isVisible(), app.error) == (False, "")
