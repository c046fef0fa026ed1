"""The separate process that runs a student's code. It imports this, so this imports nothing."""
