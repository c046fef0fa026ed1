"""The glossary's terms and symbols are found in a lesson's words."""

import pytest

from digitpad.course.glossary import read_glossary, shipped_glossary

GLOSSARY = read_glossary(r"""
| term | means |
|---|---|
| gradient | slopes |
| gradient descent | going down |
| loss | wrongness |
| probability | how sure |
| diverged, diverge | blown up |
| Newton's method | a \| b |

## Symbols

| symbol | means |
|---|---|
| $p$ | a probability |
| $P$ | all of them |
| $\sigma$, $\sigma(z)$ | the sigmoid |
""")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gradient\ndescent, or a gradient", ["gradient descent", "gradient"]),
        ("**Losses** and _probabilities_ diverge", ["loss", "probability", "diverged"]),
        ("Newton’s method", ["Newton's method"]),
        ("glossary, lossy, term, `loss`, «hand.loss», [a](loss)", []),
        (r"$\exp(\mathrm{loss up})$ costs \$2 of loss, or \$3", ["loss"]),
        (r"$\sigma(p_7)$ and $$P$$", ["$p$", r"$\sigma$", "$P$"]),
    ],
)
def test_terms_are_found(text, expected):
    assert [found.term.name for found in GLOSSARY.occurrences(text)] == expected


def test_an_occurrence_has_its_place_and_meaning():
    (found,) = GLOSSARY.occurrences("The losses fall")
    assert (found.start, found.end, found.term.meaning) == (4, 10, "wrongness")


def test_each_form_in_the_shipped_glossary_belongs_to_one_row():
    glossary = shipped_glossary()
    assert glossary.terms
    assert glossary.symbols
    for term in (*glossary.terms, *glossary.symbols):
        assert [glossary.term(form) for form in term.forms] == [term] * len(term.forms)
