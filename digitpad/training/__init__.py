"""From a recipe and a data set to a model: prepare once, then fit as often as wanted."""
