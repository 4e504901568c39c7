"""Table -> Points: which columns and rows are fitted."""
