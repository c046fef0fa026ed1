"""Compare: several models as rows of weight pictures, and where two of them disagree."""
