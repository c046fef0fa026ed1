"""Try a function on examples, and name the slip in what it gives back."""
