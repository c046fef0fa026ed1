"""Adding a view to a lesson: the file, what goes beside it, and what another computer shows."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from digitpad.course.adding.adder import Adder, NewStep
from digitpad.course.adding.seen_view import look_at_view
from digitpad.course.lesson_files import read_lesson, shipped_lesson_paths
from digitpad.data.opening import read_mnist
from digitpad.errors import InputError
from digitpad.ink.examples import example
from digitpad.workspace.origins import origin_of
from tests.support.desk import Desk
from tests.support.handing_in import hand_in, rows_of
from tests.support.lectures import assert_shows, quick_run

QUICK = {"features": "pixels", "limit": 200, "epochs": 3}


class Lecture:
    """A teacher's lesson file, with the views that were added to it."""

    def __init__(self, work, path):
        self.work = work
        self.path = path
        self.files = path.with_name("Week  3 files")
        self.added = []
        self.failures = []
        self._adder = Adder(work.course)
        self._adder.job.failed.connect(lambda reason: self.failures.append(reason))

    def add(self, tab="why", view=""):
        self.work.inbox.wait()
        seen = look_at_view(self.work, tab, view)
        self._adder.add(NewStep(self.path, "A view", "", seen))
        self.work.inbox.wait()
        self.added.append(seen)


@pytest.fixture
def lecture(work, tmp_path):
    (tmp_path / "office").mkdir()
    return Lecture(work, tmp_path / "office" / "Week  3.toml")


@pytest.fixture
def present(lecture, tmp_path, monkeypatch):
    """Carry the lecture to another computer, and yield the workspace at each step, once checked."""
    desks = []

    def steps():
        assert not lecture.failures
        for path in lecture.path.parent.rglob("*.*"):
            assert str(tmp_path).encode() not in path.read_bytes()
        stick = Path(shutil.move(lecture.path.parent, tmp_path / "stick"))
        monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "lecture hall"))
        desk = Desk()
        desks.append(desk)
        desk.course.open(stick / lecture.path.name)
        for index, added in enumerate(lecture.added):
            desk.course.go(index)
            work = desk.course.work
            work.practice.job.delay = 0
            work.inbox.wait()
            assert_shows(look_at_view(work, added.tab, added.view), added)
            assert not [message.text for message in desk.said if message.is_error]
            assert not desk.course.step.remarks
            yield work

    yield steps
    for desk in desks:
        desk.close()


@pytest.fixture
def own_data(tmp_path):
    """A folder with images and their labels in twin files, and a script that must stay behind."""
    folder = tmp_path / "private"
    folder.mkdir()
    digits = read_mnist("test")
    np.save(folder / "set_images.npy", digits.images[:120])
    np.save(folder / "set_labels.npy", digits.targets[:120] % 3)
    (folder / "make.py").write_text("print()")
    return folder


def open_data(work, path, **told):
    work.open(path)
    work.inbox.wait()
    if told:
        work.sources.override(**told)
        work.inbox.wait()


# The file


@pytest.mark.parametrize(
    "content",
    [
        b'format = 2 # mine\ntitle = "T"\n\n[[steps]]\ntext  =  "One"  # no end of line',
        b'\xef\xbb\xbfformat = 2\r\ntitle = "T"\r\n[[steps]]\r\ntext = "One"\r\n[steps.form]\r\n',
        b'format = 2\ntitle = "T"\ntext = "One"\ntab = "descent"\nshow = ["landscape"]\n',
    ],
)
def test_a_teachers_file_is_kept_byte_for_byte_and_undo_gives_it_back(work, lecture, content):
    lecture.path.write_bytes(content)
    lecture.add("weights")
    longer = lecture.path.read_bytes()
    assert longer.startswith(content)
    first, second = read_lesson(lecture.path).steps
    assert first.text == "One"
    assert (second.tab, second.text, second.show) == ("weights", "", None)

    work.history.undo()
    work.inbox.wait()
    assert lecture.path.read_bytes() == content
    work.history.redo()
    work.inbox.wait()
    assert lecture.path.read_bytes() == longer


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[project]\nname = "no lesson"\n', "title"),
        ('format = 2\ntitle = "T"\nsteps = [{ text = "One" }]\n', "nothing was added"),
        ('format = 2\ntitle = "T"\n' + '[[steps]]\ntext = "x"\n' * 100, "is full"),
    ],
    ids=["other", "inline", "full"],
)
def test_a_file_that_cannot_take_a_step_is_left_alone(work, lecture, content, cause):
    work.models.save_as("Mine")
    lecture.path.write_text(content)
    lecture.add()
    assert cause in lecture.failures[0]
    assert lecture.path.read_text() == content
    assert not lecture.files.exists()


def test_a_shipped_lesson_is_not_added_to(lecture):
    lecture.path = shipped_lesson_paths()[0]
    lecture.add()
    assert "own lessons" in lecture.failures[0]


def test_undo_removes_only_what_the_step_brought(work, lecture):
    work.models.save_as("Mine")
    lecture.add()
    assert "Take the folder “Week  3 files” along" in work.said[-1].text
    lecture.add("weights")
    assert len(list(lecture.files.iterdir())) == 1
    work.history.undo()
    work.inbox.wait()
    assert len(read_lesson(lecture.path).steps) == 1
    work.history.undo()
    work.inbox.wait()
    assert not list(lecture.path.parent.iterdir())
    assert lecture.path not in work.course.bookmarks.paths()


def test_undo_spares_a_step_that_has_been_edited(work, lecture):
    lecture.add()
    edited = lecture.path.read_text("utf-8").replace("A view", "Better")
    lecture.path.write_text(edited, "utf-8")
    work.history.undo()
    work.inbox.wait()
    assert "edited since" in work.said[-1].text
    assert lecture.path.read_text("utf-8") == edited


@pytest.mark.parametrize(
    "keys",
    [
        'models = { a = "../elsewhere.npz" }',
        'kept_runs = { a = ".." }',
        'pad = { photo = "../photo.png" }',
        'boundary = { points = "table", table_path = "points.csv" }',
        "pad = { strokes = [[[0, 0]]], groups = [[1]] }",
        "pad = { picture = [[0]] }",
        'read_as = { invert = "yes" }',
        'unticked = ["a"]',
        'sweep = { over = "l2", values = [1], on_pad = 2 }',
        "practised = { steps = 1 }",
    ],
)
def test_a_wrong_key_is_named(write, keys):
    with pytest.raises(InputError, match=f"step 1, key “{keys.split()[0]}”"):
        read_lesson(write(f'text = "x"\n{keys}'))


# On another computer


def test_runs_and_sweeps_on_mnist_need_only_the_one_file(work, lecture, present):
    first = quick_run(work, l2=0.1)
    second = quick_run(work, optimizer="adam")
    work.runs.show([first], False)
    lecture.add("train")
    work.runs.show([first])
    lecture.add("train")
    work.runs.show([second], False)
    lecture.add("train")
    work.form.use(QUICK)
    work.sweep("l2", "1, 0.001, 0.1")
    lecture.add("train")
    work.models.pick_run(work.runs.picked[1])
    work.weights.change(view="compare")
    work.compare.change(pair=(0, 2))
    lecture.add("weights")
    assert not lecture.files.exists()
    assert len(list(present())) == 5


def test_later_steps_are_trained_ahead_and_earlier_ones_not_again(work, lecture):
    lecture.add()
    for values in ("1, 0.1", "0.01, 0.001"):
        work.form.use(QUICK)
        work.sweep("l2", values)
        lecture.add("train")
    course = work.course
    course.open(lecture.path)
    work.inbox.wait()
    assert not course.work.runs.all
    for index in (1, 2, 1):
        course.go(index)
        assert course.waiting is None
        assert_shows(look_at_view(course.work, "train", ""), lecture.added[index])
        assert len(course.work.runs.all) == 2


def test_leaving_a_lecture_stops_the_training_ahead(work, write):
    endless = 'runs = { a = { features = "pixels", optimizer = "sgd", epochs = 100000 } }'
    work.course.open(write('text = "One"', f'text = "Two"\n{endless}'))
    assert any(job.has_queued_work for job in work.course.work.inbox.jobs)
    work.course.close()
    work.inbox.wait()
    assert not work.runs.all


def test_a_stopped_run_and_saved_and_taught_models_go_along(work, lecture, present):
    quick_run(work)
    work.models.save_as("Mine")
    work.form.use(QUICK | {"epochs": 50})
    work.train(one_step=True)
    work.inbox.wait(until=lambda: work.trainer.active.epoch)
    with pytest.raises(InputError, match="still training"):
        look_at_view(work, "train", "")
    work.trainer.stop()
    lecture.add("train")
    lecture.add("weights")
    work.weights.change(view="compare")
    work.compare.change(models=("Mine", "Handwriting"))
    work.models.pick("model:Mine")
    lecture.add("weights")
    work.models.pick("model:Handwriting")
    work.teach(example("7"), "1")
    lecture.add()
    assert lecture.added[-1].pad.model_name == "Handwriting, taught"
    steps = present()
    assert len(next(steps).models.choice.run.frames) > 1  # so that it can be replayed
    *_, there = steps
    assert not there.models.is_own


@pytest.mark.parametrize("name", ["", "set_images.npy"])
def test_own_data_goes_along_as_it_was_read(work, lecture, present, own_data, name):
    open_data(work, own_data / name, transpose=True)
    fingerprint = work.sources.opened.load("training").fingerprint
    work.data_view.change(data="file", label="2")
    lecture.add("data")
    work.form.pick(work.sources.opened)
    work.form.use({"features": "pixels", "epochs": 3})
    work.sweep("l2", "1, 0.1")
    lecture.add("train")
    work.models.pick_run(work.runs.picked[0])
    lecture.add("mistakes")
    assert len(list(lecture.files.glob("data-*"))) == 1
    assert not list(lecture.files.rglob("*.py"))
    shutil.rmtree(own_data)
    for there in present():
        assert there.sources.opened.load("training").fingerprint == fingerprint
    assert origin_of(there.models.current, there.sources, []) is there.sources.opened


def test_data_goes_along_only_with_a_view_that_shows_it(work, lecture, own_data):
    quick_run(work)
    open_data(work, own_data, transpose=True)
    lecture.add("train")  # the form names the data, but the plots are of MNIST
    quick_run(work, limit=None)
    quick_run(work, limit=None, l2=1)
    work.weights.change(view="compare")
    lecture.add("weights")  # no pair is picked, so no image is shown
    assert not lecture.failures
    assert not list(lecture.files.glob("data-*"))
    work.compare.change(pair=(1, 2))
    lecture.add("weights")
    assert list(lecture.files.glob("data-*"))
    assert "a copy of all of “private”" in work.said[-1].text


def test_without_its_folder_a_lecture_plays_the_steps_that_need_none(work, lecture, own_data):
    lecture.add("weights")
    open_data(work, own_data)
    work.data_view.change(data="file")
    lecture.add("data")
    shutil.rmtree(lecture.files)
    whole, lacking = read_lesson(lecture.path).steps
    assert (whole.tab, whole.remarks) == ("weights", ())
    assert (lacking.title, lacking.show) == ("A view", ())
    assert "“Week  3 files/data-" in lacking.remarks[0]


@pytest.mark.parametrize("is_on_own_data", [False, True])
def test_a_step_in_mid_replay_keeps_its_run_and_its_epoch(
    work, lecture, present, own_data, is_on_own_data
):
    if is_on_own_data:
        open_data(work, own_data)
    run = quick_run(work, optimizer="gd", epochs=40)
    work.models.show_epoch(run.frames[38])
    lecture.add("weights")
    work.models.show_epoch(None)
    lecture.add("weights")
    shown = [
        (there.models.current.results["epochs"], there.models.choice.run.epoch)
        for there in present()
    ]
    assert shown == [(38, 40), (40, 40)]


def test_edited_data_goes_along_as_edited(work, lecture, present, tmp_path):
    open_data(work, hand_in(tmp_path / "class"))
    data = work.sources.opened.load("training")
    work.sources.edit(work.sources.opened, lambda e: e.leave_out(data, "bob").rename("0", "ring"))
    lecture.add("data")
    edited = work.sources.opened.load("training")
    assert rows_of(next(present()).sources.opened.load("training")) == rows_of(edited)


def test_my_drawings_and_a_table_of_points_go_along(work, lecture, present, tmp_path):
    for label in "3737":
        work.teach(example(label), label)
    work.data_view.change(data="drawings")
    lecture.add("data")
    table = tmp_path / "points.csv"
    table.write_text("x,y,class\n" + "".join(f"{n},{n * n % 7},{'ab'[n % 2]}\n" for n in range(12)))
    open_data(work, table)
    work.plane.add(3, 3, 1)
    lecture.add("boundary")
    steps = present()
    assert next(steps).sources.opened.load("training").fingerprint == work.drawings.data.fingerprint
    assert len(next(steps).plane.boundary.targets) == 13


def test_whatever_is_on_the_pad_goes_along(work, lecture, present, tmp_path):
    left, right = (
        [0.45 * stroke + [x, 0.25] for stroke in example(d)] for d, x in (("4", 0), ("2", 0.5))
    )
    work.draw([*left, *right])
    work.pad.pick(0)
    lecture.add()
    work.pad.join()
    lecture.add()
    work.place_row(read_mnist("test"), 5)
    lecture.add()
    photo = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(photo).line([(100, 50), (180, 50), (130, 160)], "black", 9)
    photo.save(tmp_path / "board.png")
    open_data(work, tmp_path / "board.png")
    lecture.add()
    work.pad.clear()
    lecture.add()
    pads = [(there.pad.sheet.caption, len(there.pad.reading.characters)) for there in present()]
    assert pads == [("", 2), ("", 1), ("Row 6, labelled 1", 1), ("board.png", 1), ("", 0)]


def test_the_practice_copy_is_taught_again_or_else_goes_along(work, lecture, present):
    practice = work.practice
    practice.job.delay = 0
    work.pad.show_example(example("3"))
    practice.feed(20)
    lecture.add("descent", "drawing")
    assert not lecture.files.exists()
    practice.step()
    lecture.add("descent", "drawing")
    assert lecture.files.exists()
    *_, there = present()
    assert there.practice.curves == practice.curves


def test_a_sweep_with_drawings_goes_along_even_where_it_diverged(work, lecture, present):
    work.teach(example("7"), "7")
    work.inbox.wait()
    work.form.use(QUICK | {"family": "least-squares", "optimizer": "gd", "epochs": 60})
    work.form.set_with_drawings(True)
    work.sweep("learning_rate", "0.001, 1000")
    lecture.add("train")
    assert len(list(lecture.files.glob("run-*"))) == 2
    (there,) = present()
    assert [run.record.diverged for run in there.runs.picked] == [False, True]
