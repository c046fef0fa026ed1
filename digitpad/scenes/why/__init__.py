"""Why: how the pad's model reads the pad's drawing."""
