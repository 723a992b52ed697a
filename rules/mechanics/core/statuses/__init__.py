"""Statuses: the conditions, hazards and effects on a character or a place.

Only `lifecycle.py` writes them.
"""
