"""The Why tab: from the drawing to its probabilities, one stage at a time."""
