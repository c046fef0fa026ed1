"""Add to a lesson: the view as it stands becomes the last step of a teacher's lesson file."""
