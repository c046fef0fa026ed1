"""The features that `benchmarks.features` times, with the usual size of each."""

from pathlib import Path

import numpy as np
from PIL import Image

import digitpad
from benchmarks.measure import HERE
from digitpad.gui.widgets import dialogs
from digitpad.store.export.drawings_export import write_drawings
from digitpad.training.prepare import forget
from tests.support.classes import one_hand
from tests.support.drawings import write_jsonl, written
from tests.support.forms import frame
from tests.support.submissions import NAMES, RIGHT, submission
from tests.support.typed_code import LESSON

PLUGIN = HERE / "examples" / "plugin.py"
L2S = "1e-6,1e-5,1e-4,1e-3,1e-2,0.1,1"
RNG = np.random.default_rng(7)


def rows(count):
    """Return MNIST's images and labels. An image that is needed again is moved a little."""
    data = digitpad.load_data()
    moves = [(x, y) for x in (0, 1, -1, 2) for y in (0, 1, -1)][: count // len(data) + 1]
    images = np.concatenate([np.roll(data.images, move, (1, 2)) for move in moves])
    return images[:count], np.resize(data.targets, count)


def arrays(count):
    images, labels = rows(count)
    np.savez("data.npz", X=images, y=labels)
    return Path("data.npz").absolute()


def drawings(path, count):
    digits = [str(index % 10) for index in range(count)]
    write_jsonl(path, [(digit, written(digit, RNG)) for digit in digits])
    return path.absolute()


def class_folder(writers):
    folder = Path("class").absolute()
    folder.mkdir()
    for writer in range(writers):
        write_drawings(one_hand(RNG, "0123456789", copies=3), folder / f"{writer}.jsonl")
    return folder


def photographed_page(count):
    across = int(np.sqrt(count))
    images, _ = rows(across**2)
    spaced = np.pad(images, ((0, 0), (6, 6), (0, 0)))
    lines = [np.hstack(line) for line in np.split(spaced, across)]
    sheet = Image.fromarray(255 - np.pad(np.vstack(lines), 20))
    path = Path("page.jpg").absolute()
    sheet.resize((3 * sheet.width, 3 * sheet.height)).save(path)
    return path


def model_file(**settings):
    model = digitpad.train(limit=2000, epochs=2, **settings)
    digitpad.save_model(model, "m.npz")
    return model, Path("m.npz").absolute()


def do_and_finish(app, *steps):
    for step in steps:
        step()
        app.finish()


def score_the_data_in_view(app):
    """The window scores a small data set by itself, and has to be asked for a large one."""
    if app.work.lab.is_outdated:
        do_and_finish(app, app.work.lab.start)
    assert app.work.lab.result, app.work.lab.problem


def sweep_over_seeds(app, count, **settings):
    app.fill(**settings)
    do_and_finish(app, lambda: app.work.sweep("seed", ",".join(map(str, range(count)))))


# Each feature's function sets it up, and returns three ways to use it: a function that uses the
# window, a command's words, and a function that calls Python. Its docstring is its row's title.


def page(app, count):
    """Read a page of {:,} digits"""
    path = photographed_page(count)
    return lambda: app.drop(path), ["predict", path], lambda: digitpad.predict(path)


def table(app, count):
    """Score a CSV file of {:,} rows"""
    path = Path("data.csv").absolute()
    frame(*rows(count)).to_csv(path, index=False)

    def in_window():
        app.drop(path)
        app.tab("mistakes")

    # These are MNIST's training rows, which the model has learnt from.
    return in_window, ["evaluate", path, "--rows=all"], lambda: digitpad.evaluate(path, rows="all")


def training(app, path, preset, features, *flags):
    app.drop(path)
    if flags:  # a plug-in's features are in no preset
        app.fill(preset, features=features)
    else:
        app.fill(preset)
    forget()
    words = ["train", path, "--features", features, "--out", "m.npz", *flags]
    return lambda: app.click("start"), words, lambda: digitpad.train(path, features=features)


def pixels(app, count):
    """Train on the pixels of {:,} rows"""
    return training(app, arrays(count), "pixels", "pixels")


def directions(app, count):
    """Train Handwriting's recipe on {:,} rows"""
    return training(app, arrays(count), "handwriting", "directions")


def own(app, count):
    """Train on a plug-in's features of {:,} rows"""
    do_and_finish(app, lambda: app.work.open_plugins([PLUGIN]))
    digitpad.load_plugin(PLUGIN)
    return training(app, arrays(count), "pixels", "coarse", "--plugin", PLUGIN)


def classwork(app, count):
    """Train on {:,} writers' files of 30 drawings"""
    return training(app, class_folder(count), "handwriting", "directions")


def writers(app, count):
    """Open and cross-validate {:,} such files"""
    path = class_folder(count)

    def in_window():
        app.drop(path)
        score_the_data_in_view(app)

    return in_window, ["cross-validate", path], lambda: digitpad.cross_validate(path)


def folds(app, count):
    """Cross-validate {:,} rows of images"""
    path = arrays(count)
    app.drop(path)
    return (
        lambda: score_the_data_in_view(app),
        ["cross-validate", path],
        lambda: digitpad.cross_validate(path),
    )


def label(app, count):
    """Mend a label among {:,} writers' files, and score again"""
    path = class_folder(count)
    first = path / "0.jsonl"
    first.write_text(first.read_text().replace('"label": "0"', '"label": "7"'))
    app.drop(path)
    score_the_data_in_view(app)

    def in_window():
        do_and_finish(app, app.work.lab.checks.accept)
        score_the_data_in_view(app)

    return in_window, None, None


def sheet(app, count):
    """Read a sheet of {:,} digits, to add as a writer"""
    photo = photographed_page(count)
    app.drop(class_folder(30))

    def in_window():
        app.drop(photo, onto=app["writers"].parentWidget())
        app.click("cancel_sheet")

    return in_window, None, None


def sweep(app, count):
    """Sweep seven L2s on the pixels of {:,} rows"""
    path = arrays(count)
    app.drop(path)
    app.fill("pixels")
    return (
        lambda: app.work.sweep("l2", L2S),
        ["sweep", path, "--features", "pixels", "--over", f"l2={L2S}"],
        lambda: digitpad.sweep(path, features="pixels", over=f"l2={L2S}"),
    )


def teach(app, count):
    """Teach {:,} drawings"""
    path = drawings(Path("mine.jsonl"), count)

    def in_window():
        work = app.work
        do_and_finish(
            app, lambda: work.drawings.import_file(path), lambda: work.teaching.use_drawings(True)
        )

    return in_window, ["teach", path, "--out", "m.npz"], None


def export(app, count):
    """Export {:,} hidden units as ONNX"""
    model, path = model_file(hidden=count)
    app.drop(path)
    return (
        lambda: app.work.models.export(Path("a.onnx")),
        ["export", "--model", path, "--out", "m.onnx"],
        lambda: digitpad.export(model, "b.onnx"),
    )


def figure(app, count):
    """Save a figure of {:,} classes' weights"""
    images, labels = rows(2000)
    model, path = model_file(data=(images, labels + 10 * (np.arange(2000) % (count // 10))))
    app.drop(path)
    app.tab("weights")
    dialogs.file_to_save = lambda *_: Path("a.png")
    return (
        lambda: app.do("save_figure"),
        None,
        lambda: digitpad.plot_weights(model).savefig("b.png"),
    )


def runs(app, count):
    """Reopen with {:,} kept runs"""
    for _ in range(count // 50):
        sweep_over_seeds(app, 50, limit=20, epochs=1)
    return app.restart, None, None


def compare(app, count):
    """Show the weights of {:,} runs side by side"""
    sweep_over_seeds(app, count, limit=200, epochs=3)
    models = [digitpad.train(features="pixels", limit=200, seed=seed) for seed in range(count)]
    return app.work.show_compare, None, lambda: digitpad.plot_weights(*models).savefig("b.png")


def pair(app, count):
    """Set two runs on {:,} rows against each other"""
    app.drop(arrays(count))
    sweep_over_seeds(app, 2, limit=200, epochs=3)
    do_and_finish(app, app.work.show_compare)

    def in_window():
        do_and_finish(app, lambda: app.work.compare.change(pair=(0, 1)))
        assert app.work.compare.tried

    return in_window, None, None


def lecture(app, count):
    """Add a run on {:,} rows of your own to a lesson"""
    app.drop(arrays(count))
    app.train()
    dialogs.lesson_to_add_to = lambda *_: Path("lecture.toml").absolute()

    def in_window():
        app.do("add_to_lesson")
        do_and_finish(app, lambda: app.click("add_step"))
        assert Path("lecture.toml").exists()

    return in_window, None, None


def marking(app, count):
    """Mark the code of {:,} students"""
    folder = Path("handed-in").absolute()
    folder.mkdir()
    for student in range(count):
        (folder / f"{student}.py").write_text(submission(below=f"# {student}"))
    functions = {}
    exec(submission(), functions)

    def in_python():
        for _ in range(count):
            assert digitpad.check(*(functions[name] for name in NAMES))

    return None, ["check", folder], in_python


def homework(app, _):
    """Train on MNIST with a student's code"""
    do_and_finish(app, lambda: app.course.open(LESSON, "train"))
    desk = app.course.desk
    for name, text in RIGHT.items():
        desk.write(name, text)

    def in_window():
        app.click("train_code")
        app.wait(lambda: not desk.is_training)
        assert desk.training_went_well

    return in_window, None, None


USUAL_SIZES = {
    page: 100,
    table: 10_000,
    pixels: 60_000,
    directions: 20_000,
    own: 60_000,
    classwork: 30,
    writers: 30,
    folds: 6000,
    label: 30,
    sheet: 100,
    sweep: 6000,
    teach: 30,
    export: 100,
    figure: 10,
    runs: 100,
    compare: 5,
    pair: 6000,
    lecture: 2000,
    marking: 30,
    homework: None,  # it has only one size
}
