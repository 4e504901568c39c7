"""Answer -> matplotlib figures."""
