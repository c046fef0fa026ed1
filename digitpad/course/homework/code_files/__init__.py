"""A student's code as text: files, notebooks and their statements. Nothing here runs it."""
