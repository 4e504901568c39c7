"""Several lines from one table. Each is an ordinary Line, and no fit knows of the others."""
