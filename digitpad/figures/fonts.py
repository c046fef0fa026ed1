"""Fonts for the letters that matplotlib's own font lacks, found by the letters that they have."""

import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.ft2font import FT2Font

USUAL_FAMILY = "DejaVu Sans"  # it comes with matplotlib
REGULAR = 400
BOLD = 700
UNSEEN_CATEGORIES = "Cc", "Cf", "Zl", "Zp"  # such as a line's end, or a mark of direction


def families_for(text: str) -> list[str]:
    """The font families to try for each letter of a text, in order."""
    lacking = lacking_in(USUAL_FAMILY, text)
    usual_scripts = {script_of(letter) for letter in set(text) - lacking if letter.isalpha()}
    families = [USUAL_FAMILY]
    for script in sorted(set(map(script_of, lacking))):
        letters = frozenset(letter for letter in text if script_of(letter) == script)
        if script in usual_scripts:  # a word in two fonts would not join up, as Urdu must
            families = [*families_with(letters), *families]
        else:
            families = [*families, *families_with(letters & lacking)]
    return list(dict.fromkeys(families))


def undrawable(text: str) -> list[str]:
    """The letters of a text that no font on this computer has."""
    letters = set(text)
    for family in families_for(text):
        letters &= lacking_in(family, text)
    return sorted(letters)


def lacking_in(family: str, text: str) -> set[str]:
    """The letters of a text that a family has no shape for."""
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
    return {
        letter
        for letter in set(text)
        if needs_a_shape(letter) and not font.get_char_index(ord(letter))
    }


def needs_a_shape(letter: str) -> bool:
    picks_a_variant = unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    return unicodedata.category(letter) not in UNSEEN_CATEGORIES and not picks_a_variant


def script_of(letter: str) -> str:
    """The first word of a letter's name in Unicode, such as THAI or ARABIC."""
    return unicodedata.name(letter, "").partition(" ")[0]


@lru_cache(maxsize=1024)
def families_with(letters: frozenset[str]) -> list[str]:
    """A few families that have these letters between them. The one with the most comes first."""
    found = {
        family: {letter for letter in letters if letter in its_letters}
        for family, its_letters in letters_of_families().items()
    }
    families = []
    wanted = set(letters)
    while wanted:
        best = max(found, key=lambda family: len(found[family] & wanted))
        if not found[best] & wanted:
            break
        families.append(best)
        wanted -= found[best]
        give_both_weights(best)
    return families


@cache
def letters_of_families() -> dict[str, str]:
    """The letters of each installed family. Families that suit a slide come first."""
    take_in_new_fonts()
    letters: dict[str, str] = {}
    for face in sorted(fontManager.ttflist, key=oddness):
        if face.name not in letters and not is_last_resort(face):
            with suppress(OSError, RuntimeError):  # the file is gone, or damaged
                codes = FT2Font(face.fname, face_index=face.index).get_charmap()
                letters[face.name] = "".join(map(chr, codes))
    return letters


def is_last_resort(face: FontEntry) -> bool:
    """Whether this is Unicode's font that claims every letter, and draws a box for it."""
    return "lastresort" in face.name.replace(" ", "").lower()


def oddness(face: FontEntry) -> tuple[bool, bool, int, bool, int, str]:
    """A key that sorts upright, regular faces without serifs first."""
    return (
        face.style != "normal",
        face.stretch != "normal",
        abs(weight_of(face) - REGULAR),
        "Sans" not in face.name,
        len(face.name),  # a longer name is a variant, such as "Mono" or "Display"
        face.name,
    )


def weight_of(face: FontEntry) -> int:
    return font_manager.weight_dict[face.weight] if isinstance(face.weight, str) else face.weight


def take_in_new_fonts() -> None:
    """Add the fonts that were installed after matplotlib made its list, which it never renews."""
    known = {face.fname for face in fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError, ValueError):  # it is damaged, or has only bitmaps
            fontManager.addfont(path)


def give_both_weights(family: str) -> None:
    """Let a family's nearest face stand in for a weight that it lacks, or matplotlib complains."""
    faces = sorted((face for face in fontManager.ttflist if face.name == family), key=oddness)
    for weight in {REGULAR, BOLD} - set(map(weight_of, faces)):
        distances = [abs(weight_of(face) - weight) for face in faces]
        nearest = faces[distances.index(min(distances))]
        fontManager.ttflist.append(replace(nearest, weight=weight))
