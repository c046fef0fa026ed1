"""Names in any script, in figures and formulas. The fonts are made here, so none is needed."""

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.textpath import text_to_path

from digitpad.errors import InputError
from digitpad.figures import fonts
from digitpad.figures.direction import in_reading_order
from digitpad.figures.formulas import outlines
from digitpad.figures.page import brief, content_of, fill, page, styled, texts_in
from digitpad.remarks import DigitpadWarning

CAT, DOG = "猫犬"
KA, VOWEL_I = "कि"  # the vowel is typed after the consonant, and written before it
URDU_E = "ے"  # matplotlib's font has Arabic, but not this
BEH = "ب"
ALEF, BET = "אב"


def make_font(path, family, heights):
    """Write a font in which each letter is a block, which can be told by its height."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in heights}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for letter, height in heights.items():
        pen = TTGlyphPen(None)
        pen.moveTo((100, 0))
        for corner in ((100, height), (900, height), (900, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[names[ord(letter)]] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


def forget_fonts():
    fonts.letters_of_families.cache_clear()
    fonts.families_with.cache_clear()
    font_manager.fontManager._findfont_cached.cache_clear()


@pytest.fixture(autouse=True, scope="module")
def installed(tmp_path_factory):
    """A computer whose fonts were all installed after matplotlib made its list."""
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "damaged.ttf").write_bytes(b"not a font")
    files = [
        str(folder / "damaged.ttf"),
        make_font(folder / "a.ttf", "Han", {CAT: 800, DOG: 400}),
        make_font(folder / "b.ttf", "Indic", {KA: 600, VOWEL_I: 200}),
        make_font(folder / "c.ttf", "Urdu", {BEH: 300, URDU_E: 700}),
    ]
    own = [face for face in font_manager.fontManager.ttflist if "mpl-data" in face.fname]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(font_manager.fontManager, "ttflist", own)
        patch.setattr(font_manager, "findSystemFonts", lambda: files)
        forget_fonts()
        yield
    forget_fonts()


@styled
def chart_of(name):
    figure = page(name, name)
    axes = figure.subplots()
    axes.barh([name], [1], label=name)
    axes.legend()
    return figure


def blocks_in(formula):
    """The left, right, bottom and height of each of the made fonts' blocks, from the left."""
    blocks = [shape for shape in outlines(formula) if len(shape) == 5 and np.ptp(shape[:, 1]) > 0.1]
    return sorted((x.min(), x.max(), y.max(), np.ptp(y)) for x, y in map(np.transpose, blocks))


@pytest.mark.parametrize("kind", ["png", "pdf", "svg"])
def test_every_text_of_a_figure_gets_fonts_that_have_its_letters(kind, caplog, recwarn):
    name = f"{CAT} and {KA}"
    figure = chart_of(name)
    content = content_of(figure, kind, 30)
    families = [text.get_fontfamily() for text in texts_in(figure) if text.get_text() == name]
    assert len(families) >= 4
    assert all({"Han", "Indic"} <= set(found) for found in families)
    assert not caplog.records
    assert not recwarn
    assert (name.encode() in content) == (kind == "svg")


def test_two_names_do_not_come_out_as_the_same_box():
    assert content_of(chart_of(CAT), "png", 30) != content_of(chart_of(DOG), "png", 30)


def test_a_letter_that_no_font_has_is_remarked_on():
    with pytest.warns(DigitpadWarning, match="No font for figures has “ก”"):
        content_of(chart_of("ก"), "png", 30)


def test_a_word_is_kept_in_one_font():
    assert fonts.families_for(BEH) == ["DejaVu Sans"]
    assert fonts.families_for(BEH + URDU_E) == ["Urdu", "DejaVu Sans"]


@pytest.mark.parametrize(
    "sentence", ["{} → {}", "{}→{} 87%", "{} minus {}", "{}, {}", "Model {}: {}"]
)
def test_our_sentences_keep_their_order_around_hebrew_names(sentence):
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    text = in_reading_order(sentence.format(ALEF, BET))
    glyphs, _, _ = text_to_path.get_glyphs_with_font(font, text)
    from_the_left = [int(name.rpartition("-")[2], 16) for name, *_ in glyphs]
    first, second = (from_the_left.index(font.get_char_index(ord(name))) for name in (ALEF, BET))
    assert first < second
    assert in_reading_order(text) == text


def test_a_name_alone_keeps_its_own_direction():
    assert in_reading_order(f"{ALEF}{BET} L2") == f"{ALEF}{BET} L2"


def test_lines_are_measured_by_width_and_cut_between_whole_letters():
    assert fill(CAT * 5, 6).splitlines() == [CAT * 3, CAT * 2]
    assert fill("one two three four", 8, max_lines=2) == "one two\nthree…"
    assert brief(CAT * 9, 7) == CAT * 3 + "…"
    assert brief("น้ำ" * 20, 6).removesuffix("…").replace("น้ำ", "") == ""
    assert brief("abcdefg", 5) == "abcd…"


@pytest.mark.parametrize("form", ["${}$", r"$\text{{{}}}$", r"$\mathrm{{{}}}$", "{} $+$"])
def test_words_in_a_formula_are_shaped_and_in_order(form):
    def heights(words):
        return [round(height / 0.85, 1) for *_, height in blocks_in(form.format(words))]

    assert heights(CAT + DOG) == [0.8, 0.4]
    assert heights(KA + VOWEL_I) == [0.2, 0.6]
    assert heights(BEH + URDU_E) == [0.7, 0.3]


def test_words_take_their_place_in_a_formula():
    above, below = sorted(blocks_in(rf"$\frac{{{CAT}}}{{{DOG}}}$"), key=lambda block: block[2])
    assert above[3] == pytest.approx(2 * below[3], rel=0.05)
    base, index = blocks_in(f"${CAT}_{CAT}$")
    assert index[0] > base[1]
    assert index[2] > base[2]
    assert index[3] < base[3]


def test_what_follows_long_words_is_clear_of_them():
    *cats, dog = blocks_in(rf"$\text{{{CAT * 20}}}\,{DOG}$")
    assert 0 < dog[0] - cats[-1][1] < 0.6


def test_a_formula_of_very_many_words_is_refused():
    with pytest.raises(InputError, match="too many words"):
        outlines("$" + "+".join(CAT * 60) + "$")
