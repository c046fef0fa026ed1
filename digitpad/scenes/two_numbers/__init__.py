"""Two numbers: optimizers walk down the loss of a model that has one weight and one bias."""
