"""Rolls that are settled at once, and results typed ahead."""
