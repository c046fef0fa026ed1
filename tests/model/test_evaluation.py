import numpy as np
import pytest
from sklearn import metrics

import digitpad
from digitpad.errors import InputError


def test_figures_match_scikit_learn(plain_pixels, mnist_test):
    result = digitpad.evaluate(mnist_test, plain_pixels)
    readings = digitpad.predict(mnist_test, plain_pixels)
    truth, guesses = mnist_test.targets, [int(reading.label) for reading in readings]
    probabilities = [list(reading.probabilities.values()) for reading in readings]
    assert result.loss == pytest.approx(metrics.log_loss(truth, probabilities))
    np.testing.assert_array_equal(result.confusion, metrics.confusion_matrix(truth, guesses))
    np.testing.assert_allclose(
        result.precision, metrics.precision_score(truth, guesses, average=None)
    )
    np.testing.assert_allclose(result.recall, metrics.recall_score(truth, guesses, average=None))
    worst = result.most_confident()
    assert len(worst) == round((1 - result.accuracy) * result.count)
    assert (np.diff(result.confidence[worst]) <= 0).all()
    fours_as_nines = result.most_confident((4, 9))
    assert {(truth[row], guesses[row]) for row in fours_as_nines} == {(4, 9)}


def test_unknown_labels_are_counted(handwriting, mnist_test):
    result = digitpad.evaluate((mnist_test.images[:4], ["5", "x", "x", "+"]), handwriting)
    assert (result.count, result.unknown) == (1, {"+": 1, "x": 2})
    with pytest.raises(InputError, match="knows none"):
        digitpad.evaluate((mnist_test.images[:2], ["a", "b"]), handwriting)
