"""The view of By hand: a card for each part of the calculation."""
