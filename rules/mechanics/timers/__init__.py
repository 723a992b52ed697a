"""Commands in waiting: timers, and the consequences of an action. `mechanic.py` declares them."""
