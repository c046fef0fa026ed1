"""The sentence by which a figure says which model it shows. This needs no matplotlib."""

from digitpad.model.trained import Model, Origin
from digitpad.wording import counted, title


def model_note(model: Model, name: str = "") -> str:
    """Say what a model is called, what kind it is, and what it was trained on.

    For example: "Model “Plain pixels”: Softmax on pixels, trained on MNIST."
    """
    called = f"Model “{name}”" if name else "Model"
    return f"{called}: {kind_of(model)}{training_of(model.trained_on)}."


def kind_of(model: Model) -> str:
    features = model.feature_map.id
    # A plug-in's features go by their id, whose capitals are the user's.
    features_title = features if title(features) == features else title(features).lower()
    kind = f"{title(model.family.id)} on {features_title}"
    return f"{kind}, with {counted(model.hidden, 'hidden unit')}" if model.hidden else kind


def training_of(origin: Origin) -> str:
    if origin.is_unknown:
        return ""
    drawings = f" and {counted(origin.drawings, 'drawing')}" if origin.drawings else ""
    edited = " (edited)" if origin.edited_from else ""
    return f", trained on {origin.name}{edited}{drawings}"
