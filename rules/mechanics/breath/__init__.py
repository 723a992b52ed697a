"""Held breath, suffocation and stranglers."""
