"""How the scenes step, play and take their edits."""

import numpy as np
from scipy.special import expit

from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.two_numbers.framing import widened
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.two_numbers.walking import MAX_STEPS
from digitpad.scenes.your_drawing.feeding import PracticeCopy


def play_to_the_end(scene):
    while scene.is_playing:
        scene.tick()


def gradient(landscape, place, rows):
    x = np.column_stack([landscape.x, np.ones(40)])[rows]
    return x.T @ (expit(x @ place) - landscape.targets[rows]) / len(x)


def test_sgd_is_plain_and_momentum_remembers(work):
    descent = work.descent
    descent.set_up(TwoNumbersState(optimizer="all", steps=3))
    play_to_the_end(descent)
    here = descent.start
    for stride in descent.walks["sgd"].taken:
        assert len(set(stride.rows)) == 4
        here = here - 1 * gradient(descent.landscape, here, stride.rows)
    np.testing.assert_allclose(descent.walks["sgd"].here, here)

    here = descent.start
    velocity = 0
    for _ in range(3):
        slope = gradient(descent.landscape, here, np.arange(40))
        velocity = 0.7 * velocity + slope
        here = here - 0.5 * (slope + 0.7 * velocity)
    np.testing.assert_allclose(descent.walks["momentum"].here, here)


def test_play_goes_on_under_the_sliders_and_starts_again_from_the_end(work):
    descent = work.descent
    descent.open()
    descent.toggle_play()
    descent.change(rate=0.1)
    play_to_the_end(descent)
    assert len(descent.walks["gd"].taken) == MAX_STEPS
    descent.toggle_play()
    descent.tick()
    assert len(descent.walks["gd"].taken) == 1
    descent.move_dot(1e9, 0)
    assert not descent.is_playing
    assert not descent.walks["gd"].taken
    assert descent.start[0] == descent.frame[0][1]


def test_the_line_takes_smaller_steps_and_the_map_widens_to_hold_a_new_bottom(work):
    descent = work.descent
    descent.set_up(TwoNumbersState(family="least-squares"))
    assert descent.rate("gd") == 0.5
    first_frame = descent.frame
    for row, target in enumerate(descent.landscape.targets):
        descent.move_point(row, 1 + target / 2)
    np.testing.assert_allclose(descent.start, (2, -2))
    descent.reset()
    assert descent.frame == first_frame


def test_edits_follow_the_rows_that_the_user_sees():
    cloud = TOYS["ring"]()
    state = BoundaryState(rows=5).adding(cloud, 1, 1, 1).removing(cloud, 1)
    state = state.moving(cloud, 1, 0, 0).moving(cloud, 1, 99, 2).moving(cloud, 4, -1, 1)
    points, targets = state.removing(cloud, 2).points_of(cloud)
    np.testing.assert_array_equal(points, [cloud.points[0], (3, 2), cloud.points[4], (-1, 1)])
    assert targets.tolist() == [0, 0, 0, 1]
    assert len(state.moved) == 2
    assert state.changed(degree=3).is_edited
    assert not state.changed(rows=6).is_edited


def test_an_edit_wakes_a_settled_fit_but_not_a_paused_one(work):
    plane = work.plane
    plane.set_up(BoundaryState(points="and", rows=3), plays=False)
    plane.remove(0)
    plane.remove(0)
    assert (len(plane.boundary.points), plane.boundary.steps, plane.is_playing) == (2, 0, False)
    plane.toggle_play()
    play_to_the_end(plane)
    plane.add(1, 1, 1)  # a class that had no point left
    play_to_the_end(plane)
    assert plane.boundary.accuracies()[0] == 1
    steps = plane.boundary.steps
    plane.add(0, 0, 1)
    assert (plane.boundary.steps, plane.is_playing) == (steps + 1, True)
    plane.reset()
    assert (plane.state.is_edited, plane.boundary.steps, plane.is_playing) == (False, 0, False)


def test_step_pauses_and_the_penalty_reaches_the_landscape(work):
    descent = work.descent
    descent.open()
    descent.toggle_play()
    descent.change(l2=0.1)
    descent.step()
    assert not descent.is_playing
    assert descent.landscape.l2 == 0.1


def test_the_outlier_is_the_point_that_is_most_clearly_of_its_class(work):
    descent = work.descent
    descent.set_up(TwoNumbersState(digits=("1", "0"), outlier=9))
    assert descent.landscape.x.argmax() == descent.unmoved.x.argmax() >= 20


def test_the_map_does_not_chase_a_bottom_that_is_endlessly_far():
    frame = (-1, 1), (-1, 1)
    assert widened(frame, np.array([500.0, 0])) == frame


def test_each_feeding_takes_the_next_digits(plain_pixels, mnist):
    copy = PracticeCopy(plain_pixels).fed_with(2, rate=0.01).fed_with(3, rate=0.01)
    assert copy.steps == 5
    np.testing.assert_array_equal(copy.last_fed, mnist.images[4])


def test_no_more_than_three_classes_of_images_are_plotted(work):
    work.plane.change(classes=("9", "1", "9", "2", "4"))
    work.inbox.wait()
    assert work.plane.boundary.cloud.classes == ("9", "1", "2")
