"""Files such as students hand in."""

import json

RIGHT = {
    "scores": "def scores(X, W, b):\n    return X @ W + b\n",
    "softmax": (
        "def softmax(Z):\n"
        "    E = np.exp(Z - Z.max(axis=1, keepdims=True))\n"
        "    return E / E.sum(axis=1, keepdims=True)\n"
    ),
    "loss": "def loss(P, Y):\n    return -np.log((P * Y).sum(axis=1)).mean()\n",
    "gradient": "def gradient(X, Y, P):\n    return X.T @ (P - Y) / len(X), (P - Y).mean(axis=0)\n",
    "step": "def step(W, b, dW, db, rate):\n    return W - rate * dW, b - rate * db\n",
}
NAMES = list(RIGHT)


def submission(above="", below="", **functions):
    """A right answer, but for the functions given, and with more code above and below."""
    return "\n\n".join([f"import numpy as np\n{above}", *(RIGHT | functions).values(), below])


def with_body(name, *lines):
    """The function with these lines at its start."""
    header, body = RIGHT[name].split("\n", 1)
    return "\n".join([header, *(f"    {line}" for line in lines), body])


def notebook(*codes):
    cells = [{"cell_type": "code", "source": code.splitlines(keepends=True)} for code in codes]
    words = {"cell_type": "markdown", "source": ["# Homework\n", "def loss(P, Y): is below"]}
    return json.dumps({"nbformat": 4, "cells": [words, *cells]})
