"""Data and numeric options -> Fit. Nothing here knows where the numbers came from."""
