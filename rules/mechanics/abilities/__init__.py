"""Saved commands with a price: a breath, a spell, a flask of oil."""
