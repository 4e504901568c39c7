"""Fit -> the derivation of its formulas, worked on the same numbers."""
