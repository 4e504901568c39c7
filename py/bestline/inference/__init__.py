"""Fit -> how far to trust it: intervals, diagnostics, prediction and calibration."""
