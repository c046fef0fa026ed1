"""The line that says why the pad is not sure of its answer."""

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
    if len(characters) > 1 and probability_of_classes(characters) < found.probability:
        return closest_call(characters)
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


def closest_call(characters: tuple[Character, ...]) -> str:
    """Name the two likeliest classes of the character whose own class is least certain."""
    of_the_model = [character for character in characters if not isinstance(character, Sign)]
    weakest = min(of_the_model, key=lambda character: character.probabilities[character.label])
    return f"One character could be {weakest.label} or {second_likeliest(weakest.probabilities)}"


def second_likeliest(probabilities: dict[str, float]) -> str:
    least_likely_first = sorted(probabilities, key=lambda label: probabilities[label])
    return least_likely_first[-2]
