"""Find the characters in ink, and read them: from pieces, through candidates, to the best."""
