"""Points -> Fit."""
