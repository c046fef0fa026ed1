"""Every trick for speed. The tests hold each to the results of the plain modules above."""
