"""Hit points, and what takes them."""
