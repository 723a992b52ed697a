"""Correcting a past step. `past_step.py` finds it, and `replay.py` plays all that followed it again."""
