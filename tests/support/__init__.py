"""Helpers that the tests share with the benchmarks and the screenshot script."""
