"""Figures for slides. matplotlib is slow to load, so import a module that draws on first use."""
