"""Linear algebra for the shapes that training has."""

import numpy as np

from digitpad.engine.arrays import Array, Features, Scores, Weights
from digitpad.engine.fast.blocks import in_blocks

# OpenBLAS multiplies matrices this small where they lie, and larger ones only after copying them.
# With few classes, that copy is most of the work.
SMALL_ROWS = 64
THIN = 16  # columns

DIRECT_INVERSE = 64  # rows
SPARE_AXES = 20


def times(X: Features, W: Weights) -> Scores:
    """X W."""
    if not (W[len(W) // 2].any() or W.any()):  # as at the start of every run
        return np.zeros((len(X), W.shape[1]), np.result_type(X, W))
    whole = len(X) // SMALL_ROWS * SMALL_ROWS
    if W.shape[1] > THIN or not whole:
        return np.asarray(X @ W)
    head = (X[:whole].reshape(-1, SMALL_ROWS, X.shape[1]) @ W).reshape(whole, -1)
    return np.asarray(head if whole == len(X) else np.concatenate([head, X[whole:] @ W]))


def transposed_times(X: Features, E: Scores) -> Weights:
    """Xᵀ E."""
    whole = len(X) // SMALL_ROWS * SMALL_ROWS
    if E.shape[1] > THIN or not whole:
        return np.asarray(X.T @ E)
    errors = np.ascontiguousarray(E[:whole]).reshape(-1, SMALL_ROWS, E.shape[1]).swapaxes(1, 2)
    head = (errors @ X[:whole].reshape(-1, SMALL_ROWS, X.shape[1])).sum(axis=0)
    return np.asarray((head if whole == len(X) else head + E[whole:].T @ X[whole:]).T)


def inverse_root(matrix: Array) -> Array:
    """R with RᵀR = matrix⁻¹, for a positive definite matrix: its Cholesky factor's inverse.

    Done by halves, it is all matrix products, which run several times faster than NumPy's inverse.
    """
    if len(matrix) <= DIRECT_INVERSE:
        return np.asarray(np.linalg.inv(np.linalg.cholesky(matrix)))
    half = len(matrix) // 2
    root = np.zeros_like(matrix)
    root[:half, :half] = first = inverse_root(matrix[:half, :half])
    link = matrix[half:, :half] @ first.T
    root[half:, half:] = second = inverse_root(matrix[half:, half:] - link @ link.T)
    root[half:, :half] = -second @ (link @ first)
    return root


def covariance(rows: Array) -> tuple[Array, Array]:
    """The mean and the covariance matrix of the rows."""
    mean = rows.mean(axis=0, dtype=np.float64).astype(rows.dtype)

    def scatter(part: slice) -> Array:
        centred = rows[part] - mean
        product: Array = centred.T @ centred
        return product

    return mean, np.asarray(sum(in_blocks(scatter, len(rows)))) / len(rows)


def leading_eigenvectors(matrix: Array, count: int, rounds: int = 8) -> tuple[Array, Array]:
    """A symmetric matrix's largest eigenvalues, largest first, and their vectors as columns."""
    if 3 * (count + SPARE_AXES) >= len(matrix):
        values, vectors = np.linalg.eigh(matrix)
        return values[::-1][:count], vectors[:, ::-1][:, :count]
    # Multiplying by the matrix turns any vectors toward the wanted ones.
    basis = np.random.default_rng(0).standard_normal(
        (len(matrix), count + SPARE_AXES), matrix.dtype
    )
    for _ in range(rounds):
        basis = np.linalg.qr(matrix @ basis)[0]
    values, vectors = leading_eigenvectors(basis.T @ matrix @ basis, count)
    return values, basis @ vectors
