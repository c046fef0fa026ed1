"""The Data tab, which is also the gallery of the user's drawings."""
