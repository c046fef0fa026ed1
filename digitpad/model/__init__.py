"""A trained model, with what it knows of its training; scoring, explaining and teaching it."""
