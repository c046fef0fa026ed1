"""The Weights tab: the weights of the pad's model, or of several models side by side."""
