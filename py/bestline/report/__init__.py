"""Fit -> words, tables and files."""
