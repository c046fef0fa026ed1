import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from digitpad.estimator import SoftmaxRegression

RNG = np.random.default_rng(0)
TABLES = {
    "unscaled": datasets.load_wine(return_X_y=True),
    "two classes": datasets.load_breast_cancer(return_X_y=True),
    "constant columns": datasets.load_digits(return_X_y=True),
    "wide": (RNG.normal(5, 1, (40, 300)), np.arange(40) % 4),
}


@parametrize_with_checks([SoftmaxRegression()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_it_is_logistic_regression(table, kind):
    X, y = TABLES[table]
    ours = SoftmaxRegression(l2=0.01).fit(X.astype(kind), y)
    C = (2 if len(set(y)) == 2 else 1) / (0.01 * len(y))
    theirs = LogisticRegression(C=C, solver="newton-cg", tol=1e-9, max_iter=2000).fit(X, y)
    assert ours.coef_.shape == theirs.coef_.shape
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=0.01)


def test_in_a_pipeline_and_a_grid_search():
    X, y = datasets.load_iris(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), SoftmaxRegression())
    search = GridSearchCV(pipeline, {"softmaxregression__l2": [1e-3, 100]}).fit(
        X, np.array(list("abc"))[y]
    )
    assert (search.best_params_["softmaxregression__l2"], search.best_score_ > 0.95) == (1e-3, True)


@pytest.mark.parametrize("width", [3, 300])
def test_rows_that_are_all_the_same_give_the_classes_shares(width):
    X = np.full((20, width), 0.1)
    model = SoftmaxRegression().fit(X, np.arange(20) < 5)
    np.testing.assert_allclose(model.predict_proba(X[:1]), [[0.75, 0.25]], atol=0.01)


def test_columns_that_are_nearly_always_zero_do_not_slow_it():
    assert SoftmaxRegression().fit(*TABLES["constant columns"]).n_iter_ < 60
