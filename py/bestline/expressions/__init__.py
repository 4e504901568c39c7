"""Formulas: parsed once, then evaluated, differentiated and printed. Start at `expression.py`."""
