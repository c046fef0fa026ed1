"""Look at the pad's photo again, when the pad is given a model with other classes."""

from functools import partial

from digitpad.data.predicting import Photo
from digitpad.workspace.models import Models
from digitpad.workspace.pad import Pad
from digitpad.workspace.services import Services


class Rereading:
    """Keeps the reading of the pad's photo in step with the pad's model.

    What is a character, a sign or stray ink depends on the classes that the model has.
    A photo takes too long to search on the pad's own thread, so a job does that.
    """

    def __init__(self, services: Services, pad: Pad, models: Models) -> None:
        self._pad = pad
        self._models = models
        self._job = services.job()
        self._last_request: tuple[Photo, tuple[str, ...]] | None = None
        pad.changed.connect(self._look_if_outdated)
        models.changed.connect(self._look_if_outdated)

    def _look_if_outdated(self) -> None:
        photo = self._pad.sheet.photo
        model = self._pad.model
        is_still_learning = self._models.is_live
        if photo is None or photo.classes == model.classes or is_still_learning:
            self._last_request = None
            self._job.cancel()
        elif self._last_request != (photo, model.classes):
            self._last_request = (photo, model.classes)
            self._job.start(partial(photo.seen_by, model), self._pad.swap_photo)
