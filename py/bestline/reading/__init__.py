"""Text or bytes -> Table -> Points."""
