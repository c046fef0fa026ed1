"""Inverses and eigenvectors by matrix products, which are what NumPy does fastest."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import in_blocks

DIRECT_INVERSE = 64  # a matrix of at most this many rows is quickest inverted whole
SPARE_AXES = 20  # searching for this many more eigenvectors than are wanted finds them sooner


def inverse_root(matrix: Array) -> Array:
    """R with RᵀR = matrix⁻¹, for a positive definite matrix: its Cholesky factor's inverse.

    Done by halves, it is all matrix products, which run several times faster than NumPy's inverse.
    """
    if len(matrix) <= DIRECT_INVERSE:
        return np.asarray(np.linalg.inv(np.linalg.cholesky(matrix)))
    half = len(matrix) // 2
    first = inverse_root(matrix[:half, :half])
    link = matrix[half:, :half] @ first.T
    second = inverse_root(matrix[half:, half:] - link @ link.T)

    root = np.zeros_like(matrix)
    root[:half, :half] = first
    root[half:, :half] = -second @ (link @ first)
    root[half:, half:] = second
    return root


def mean_row(rows: Array) -> Array:
    """The mean of the rows, summed in double precision."""
    return np.asarray(rows.mean(axis=0, dtype=np.float64), rows.dtype)


def covariance(rows: Array) -> tuple[Array, Array]:
    """The mean and the covariance matrix of the rows."""
    mean = mean_row(rows)

    def scatter(block: slice) -> Array:
        centred = rows[block] - mean
        return np.asarray(centred.T @ centred)

    return mean, np.asarray(sum(in_blocks(scatter, len(rows)))) / len(rows)


def leading_eigenvectors(matrix: Array, count: int, rounds: int = 8) -> tuple[Array, Array]:
    """A symmetric matrix's largest eigenvalues, largest first, and their vectors as columns."""
    searched = count + SPARE_AXES
    if 3 * searched >= len(matrix):  # then finding them all is as quick
        values, vectors = np.linalg.eigh(matrix)
        return values[::-1][:count], vectors[:, ::-1][:, :count]
    # Multiplying by the matrix turns any vectors toward the wanted ones.
    basis = np.random.default_rng(0).standard_normal((len(matrix), searched), matrix.dtype)
    for _ in range(rounds):
        basis = np.linalg.qr(matrix @ basis).Q
    values, vectors = leading_eigenvectors(basis.T @ matrix @ basis, count)
    return values, basis @ vectors


def axes_among_rows(centred: Array, count: int, rounds: int = 8) -> tuple[Array, Array]:
    """The variances along at most `count` principal axes, and those axes as columns.

    Each axis is a mix of the centred rows. So for a table that is wider than tall, the n × n
    products of its rows can stand in for the d × d covariance. Axes with no variance are left out.
    """
    squares, mixes = leading_eigenvectors(centred @ centred.T, count, rounds)
    rounding = 10 * np.finfo(centred.dtype).eps * squares[0]
    is_real = squares > rounding
    squares = squares[is_real]
    axes = centred.T @ (mixes[:, is_real] / np.sqrt(squares))
    return squares / len(centred), axes
