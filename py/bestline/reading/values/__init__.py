"""Cells -> exact numbers and dates."""
