"""The line that says why the pad is not sure of its answer."""

from dataclasses import replace

from digitpad.model.digit_likeness import is_of_digits
from digitpad.model.trained import Character, Model, Reading, Sign
from digitpad.reader.findings import Found
from digitpad.reader.search import probability_of_classes
from digitpad.wording import are_the_digits


def why_unsure(reading: Reading, found: Found, model: Model) -> str:
    """Name the chief cause of doubt, or say nothing if the reading is sure."""
    characters = reading.characters
    if not characters or not reading.unsure:
        return ""
    if found.leaves_out_a_character:
        return "The ink in grey was left out"
    if any(character.unsure for character in characters):
        return strange_characters(characters, model)
    weakest = closest_call(reading, found)
    if weakest:
        rival = second_likeliest(weakest.probabilities)
        return f"One character could be {weakest.label} or {rival}"
    if any(isinstance(character, Sign) for character in characters):
        return "Not sure of the signs, or how the ink is grouped"
    return "Not sure how the ink is grouped"


def strange_characters(characters: tuple[Character, ...], model: Model) -> str:
    """Tell of the characters that are unlike anything that the model was trained on."""
    if len(characters) > 1:
        doubted = sum(character.unsure for character in characters)
        return f"Not sure of {doubted:,} of the {len(characters):,} characters"
    if are_the_digits(model.classes) and is_of_digits(model):
        return "Not sure this is a digit"
    return "Not sure this is one of its classes"


def closest_call(reading: Reading, found: Found) -> Character | None:
    """Find the character whose class is least certain, if that is the chief cause of doubt."""
    characters = reading.characters
    if not reading.unsure or len(characters) < 2 or found.leaves_out_a_character:
        return None
    if any(character.unsure for character in characters):
        return None
    if probability_of_classes(characters) >= found.probability:
        return None
    of_the_model = [character for character in characters if not isinstance(character, Sign)]
    return min(of_the_model, key=lambda character: character.probabilities[character.label])


def with_doubts_marked(reading: Reading, found: Found) -> list[Character]:
    """List the characters, with any that the line of doubt speaks of marked as unsure."""
    weakest = closest_call(reading, found)
    return [replace(one, unsure=True) if one is weakest else one for one in reading.characters]


def second_likeliest(probabilities: dict[str, float]) -> str:
    least_likely_first = sorted(probabilities, key=lambda label: probabilities[label])
    return least_likely_first[-2]
