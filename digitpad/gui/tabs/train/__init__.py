"""The Train tab: a recipe, the controls of a run, its curves, and the runs so far."""
