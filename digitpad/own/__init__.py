"""A user's own code: features and optimizers that join the engine's, and a check of a gradient."""
