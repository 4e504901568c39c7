"""The least-squares line through pasted data: exact, explained and plotted."""
