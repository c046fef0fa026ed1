"""Files in and out: `formats/` reads bytes as arrays, and `intake/` makes those a data set."""
