"""Columns that are worked out from the others. Start at `table.py`."""
