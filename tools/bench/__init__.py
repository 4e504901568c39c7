"""Measure Bestline beside a stock PyScript page."""
