"""The tabs' titles, by id. Each id is a module or a package here, whose `View` is a `Tab`."""

TABS = {
    "why": "Why",
    "train": "Train",
    "descent": "Descent",
    "weights": "Weights",
    "mistakes": "Mistakes",
    "boundary": "Boundary",
    "data": "Data",
}
