"""Ongoing actions: prolonged, extended and races. `mechanic.py` declares them."""
