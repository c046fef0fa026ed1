"""Boundary: a classifier of points in a plane, whose decision regions can be seen whole."""
