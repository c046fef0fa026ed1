import numpy as np
import pytest
from scipy import sparse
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
def test_it_is_logistic_regression(table):
    X, y = TABLES[table]
    C = (2 if len(set(y)) == 2 else 1) / (0.01 * len(y))
    theirs = LogisticRegression(C=C, solver="newton-cg", tol=1e-9, max_iter=2000).fit(X, y)
    for kind in (np.float32, np.float64):
        ours = SoftmaxRegression(l2=0.01).fit(X.astype(kind), y)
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


def logistic_regression(X, y, row_weights, total, **settings):
    C = (2 if len(set(y)) == 2 else 1) / (0.01 * total)
    peer = LogisticRegression(C=C, solver="newton-cg", tol=1e-9, max_iter=2000, **settings)
    return peer.fit(X, y, row_weights)


def assert_same_answers(ours, theirs, X):
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=0.01)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_weighted_rows_are_logistic_regressions(table, kind):
    X, y = (array[:600] for array in TABLES[table])
    weights = np.random.default_rng(1).lognormal(0, 2, len(y))
    ours = SoftmaxRegression(l2=0.01).fit(X.astype(kind), y, weights)
    assert_same_answers(ours, logistic_regression(X, y, weights, weights.sum()), X)


@pytest.mark.parametrize("table", TABLES)
def test_whole_weights_are_repeated_rows(table):
    X, y = TABLES[table]
    copies = np.random.default_rng(2).integers(0, 4, len(y))
    repeated = SoftmaxRegression(l2=0.01).fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert_same_answers(SoftmaxRegression(l2=0.01).fit(X, y, copies), repeated, X)


def test_a_weighted_table_that_is_tall_enough_for_a_head_start():
    X, y = datasets.make_classification(12_000, 8, n_informative=4, n_classes=3, random_state=0)
    weights = np.random.default_rng(3).lognormal(0, 3, len(y))
    ours = SoftmaxRegression(l2=0.01).fit(X, y, weights)
    assert_same_answers(ours, logistic_regression(X, y, weights, weights.sum()), X)
    assert ours.n_iter_ < 20


@pytest.mark.parametrize(("class_weight", "total"), [("balanced", 178), ({2: 9}, 130 + 9 * 48)])
def test_weighted_classes_are_logistic_regressions(class_weight, total):
    X, y = TABLES["unscaled"]
    ours = SoftmaxRegression(l2=0.01, class_weight=class_weight).fit(X, y)
    assert_same_answers(ours, logistic_regression(X, y, None, total, class_weight=class_weight), X)


@pytest.mark.parametrize(
    ("class_weight", "shares"),
    [("balanced", [0.5, 0.5]), ({"1": 2}, [0.75, 0.25]), ({"1": 1, "2": 6, "3": 1}, [0.2, 0.8])],
)
def test_class_weights_act_on_top_of_sample_weights(class_weight, shares):
    model = SoftmaxRegression(class_weight=class_weight).fit([[0]] * 3, list("112"), [1, 2, 2])
    np.testing.assert_allclose(model.predict_proba([[0]]), [shares], atol=0.01)


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_only_the_weights_proportions_matter(scale):
    X, y = TABLES["unscaled"]
    scaled = SoftmaxRegression().fit(X.astype(np.float32), y, scale * (y + 1))
    assert_same_answers(scaled, SoftmaxRegression().fit(X, y, y + 1), X)


@pytest.mark.parametrize("table", ["unscaled", "wide"])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_a_class_with_no_weight_keeps_its_column_and_is_never_the_answer(table, class_weight):
    X, y = TABLES[table]
    ours = SoftmaxRegression(class_weight=class_weight).fit(X, y, y != 1)
    without = SoftmaxRegression(class_weight=class_weight).fit(X[y != 1], y[y != 1])
    expected = np.insert(without.predict_proba(X), 1, 0, axis=1)
    np.testing.assert_allclose(ours.predict_proba(X), expected, atol=1e-6)
    assert (ours.predict(X) == without.predict(X)).all()


@pytest.mark.parametrize(
    ("sample_weight", "class_weight", "cause"),
    [
        ([1, -1, 1], None, "sample_weight must be finite and 0 or more, not -1"),
        ([1, np.nan, 1], None, "not nan"),
        ([1, 1], None, "each of the 3 rows"),
        (["a", "b", "c"], None, "sample_weight must hold only numbers"),
        ([0, 0, 0], None, "zero for every row"),
        ([1, 1, 0], None, "two classes"),
        ([1, 1, 0], {0: 0}, "zero for every row"),
        (None, {0: np.inf}, "class_weight must be finite"),
        (None, {"0": 2}, r"names \['0'\], but the classes in y are \[0, 1\]"),
        (None, "balance", "must be a dictionary"),
        (None, np.ones(2), "must be a dictionary"),
    ],
)
def test_bad_weights_are_refused_with_their_cause(sample_weight, class_weight, cause):
    with pytest.raises(ValueError, match=cause):
        SoftmaxRegression(class_weight=class_weight).fit([[0], [1], [2]], [0, 0, 1], sample_weight)


def test_a_sparse_table_is_refused_with_the_cure():
    X, y = TABLES["unscaled"]
    with pytest.raises(TypeError, match="toarray"):
        SoftmaxRegression().fit(sparse.csr_array(X), y)
