"""The tabs, through the window, with each kind of model and of data."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

import digitpad
from digitpad.dataset import Dataset
from digitpad.gui.tabs import TABS
from digitpad.store.gallery import Gallery
from digitpad.wording import score_percent
from tests.support.drawings import DIGITS, MINUS, PLUS
from tests.support.forms import FORMS, frame


def numbers(app, column):
    """Read one column of the Why tab's table."""
    app["why_view"].pick("numbers")
    table = app["arithmetic"]
    return np.array(
        [
            float(table.item(row, column).text().replace("−", "-").replace(",", ""))
            for row in range(table.rowCount())
        ]
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"features": "Quadratic", "family": "One-vs-all logistic"},
        {"features": "Upright pixels", "family": "Least squares", "classes": "3,8"},
        {"features": "Stroke directions", "hidden": 12},
    ],
)
def test_every_view_works_for_every_kind_of_model(app, settings):
    app.train(limit=300, epochs=5, **settings)
    app.draw(DIGITS["3"])
    app.tab("weights")
    counts = []
    for index in range(app["weights_view"].count() - 1):  # the last is Compare
        app["weights_view"].setCurrentIndex(index)
        counts.append(len(app["weights"].pictures))
        app.window.grab()
    assert counts in ([10, 2], [1], [10, 9, 12])
    app.tab("why")
    for page in ("flow", "features"):
        app["why_view"].pick(page)
        app.window.grab()
    evidence, bias, score = (numbers(app, column) for column in range(3))
    np.testing.assert_allclose(evidence + bias, score, atol=0.02)
    assert app["this_class"].currentText() == app["verdict"].text()[0]
    app.window.grab()
    app.tab("mistakes")
    score = digitpad.evaluate(model=app.work.models.current).score
    assert app["summary"].text().startswith(score_percent(score))


def test_why_follows_the_pad_and_compares_any_two(app):
    app.choose("model", "Plain pixels")
    app.tab("why")
    assert app["contrast"].picture is None
    app.draw(DIGITS["0"])
    app.settle()
    exponentials = numbers(app, 3)
    probabilities = numbers(app, 4)
    np.testing.assert_allclose(exponentials / exponentials.sum(), probabilities, atol=0.01)
    app.choose("that_class", "1")
    weights = app.work.models.current.weights
    expected = (weights[:, 0] - weights[:, 1]).reshape(28, 28) * app.work.pad.image / 255
    np.testing.assert_allclose(app["contrast"].picture, expected, atol=1e-5)


def test_two_class_logistic_regression_shows_the_textbooks_numbers(app):
    app.train(family="One-vs-all logistic", classes="3,8", limit=300, l2=0.1)
    app.draw(DIGITS["3"])
    app.tab("why")
    assert numbers(app, 3) == pytest.approx([app.work.pad.reading.probabilities["8"]], abs=1e-3)
    three = app.work.pad.reading.probabilities["3"]
    texts = " ".join(label.text() for label in app.window.findChildren(QLabel) if label.isVisible())
    assert f"3 leads by {np.log(three / (1 - three)):.2f}" in texts
    assert f"= {-np.log(three):.4f}" in texts
    assert "do not sum" not in texts


def test_a_replay_moves_the_weights_and_the_bars(app):
    app.draw(DIGITS["0"])
    app.train(limit=400, epochs=4)
    final = app["probabilities"].values["0"]
    app.tab("weights")
    app["epoch"].setValue(0)
    app.settle()
    assert app["probabilities"].values["0"] == pytest.approx(0.1)
    assert not app["weights"].pictures.any()
    app.click("replay")
    app.wait(lambda: app["probabilities"].values["0"] == final)
    app["epoch"].setValue(1)
    app.tab("why")
    assert app["probabilities"].values["0"] == final


def test_from_a_cell_to_its_images_to_an_explanation(app, plain_pixels):
    app.choose("model", "Plain pixels")
    app.tab("mistakes")
    app.click_cell("confusion_matrix", 4, 9)
    assert len(app["mistakes"].cells.rows) == digitpad.evaluate(model=plain_pixels).confusion[4, 9]
    app.click_cell("mistakes", 0, 0)
    app.settle()
    assert (app.work.pad.sheet.truth, app["verdict"].text()[0]) == ("4", "9")
    assert numbers(app, 5).argmax() == 4


def test_mistakes_on_the_validation_rows_agree_with_training(app, handwriting):
    app.tab("mistakes")
    app.choose("rows", "The validation rows")
    app.settle()
    assert app["summary"].text().startswith(f"{handwriting.results['validation_accuracy']:.2%}")
    app.choose("model", "Plain pixels")
    app.settle()
    assert "no validation rows" in app["mistakes"].hint


def test_no_cell_is_left_over_from_another_model(app, handwriting):
    app.choose("model", "Plain pixels")
    app.tab("mistakes")
    app.choose("model", "Handwriting")
    app.settle()
    cells = [app["confusion_matrix"].item(r, c) for r in range(10) for c in range(10)]
    counts = [int(cell.text().replace(",", "")) if cell else 0 for cell in cells]
    assert counts == digitpad.evaluate().confusion.ravel().tolist()


def test_open_train_and_export_for_kaggle(app, answer, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images, small.targets))
    assert app["data_summary"].text().startswith("1,500 images in 10 classes")
    app.choose("class_filter", "3")
    assert len(app["images"].cells.rows) == (small.targets == 3).sum()
    assert app["one_hot"].text().endswith("0 0 0 1 0 0 0 0 0 0")
    app.train("handwriting", seed=0)
    assert app.work.models.current.trained_on.name == "data.csv"
    assert app["styles"].text() == "0"
    frame(small.images[:3], range(3)).iloc[:, 1:].to_csv(tmp_path / "test.csv", index=False)
    app.drop(tmp_path / "test.csv")
    answer("file_to_save", tmp_path / "out.csv")
    app.do("For Kaggle")
    app.settle()
    assert (tmp_path / "out.csv").read_text("utf-8") == "ImageId,Label\n1,5\n2,0\n3,4\n"
    app.click("transpose")
    app.settle()
    np.testing.assert_array_equal(app["row"].pictures[0], small.images[0].T)


def test_a_bad_or_cancelled_file_changes_nothing(app, tmp_path, small):
    app.drop(FORMS["Keras"](tmp_path, small.images, small.targets))
    opened = app.work.sources.opened
    (tmp_path / "bad.csv").write_text("a,b\n")
    app.drop(tmp_path / "bad.csv")
    assert "bad.csv" in app.error
    app.work.open(FORMS["Kaggle"](tmp_path, small.images, small.targets))
    app.click("cancel")
    app.settle()
    assert app.work.sources.opened is opened


def test_the_grid_reaches_the_last_of_600000_rows(app):
    app.tab("data")
    data = Dataset.of("many", np.broadcast_to(np.uint8(9), (600_000, 28, 28)))
    grid = app["images"]
    grid.show_rows(data.images, np.arange(len(data)), str, "")
    grid.scrollToBottom()
    last = grid.model().index(*divmod(599_999, grid.cells.columns))
    assert grid.viewport().rect().intersects(grid.visualRect(last))


def test_classes_of_ones_own_stay_text_and_can_be_trained(app, answer, tmp_path):
    app.work.show_gallery()
    app.settle()
    for label, strokes in (("<b>x</b>", PLUS), ("=1+1", MINUS), ("oops", DIGITS["0"])):
        app.draw(strokes)
        app.type("class_name", label)
        app.click("add_drawing")
        app.settle()
    app.click_cell("images", 0, 2)
    answer("ask_text", "../x")
    app.click("relabel")
    app.settle()
    app.train("handwriting", training_data="My drawings")
    app.draw(PLUS)
    assert app["verdict"].text().startswith("<b>x</b>")
    assert list(app["probabilities"].values) == ["../x", "<b>x</b>", "=1+1"]
    for title in TABS:
        app.tab(title)
    marked_up = [label for label in app.window.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat().name for label in marked_up} == {"PlainText"}

    for dialog in ("file_to_save", "file_to_open"):
        answer(dialog, tmp_path / "mine.jsonl")
    app.click("export_drawings")
    app.settle()
    app.click_cell("images", 0, 0)
    app.click("delete_drawings")
    app.settle()
    app.click("import_drawings")
    app.settle()
    assert [d.label for d in Gallery().drawings().values()] == ["=1+1", "../x", "<b>x</b>"]
