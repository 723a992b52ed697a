"""Whatever lasts on a character or a place. `lifecycle.py` alone writes it."""
