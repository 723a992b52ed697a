"""What every rule runs on: a step, the turn, validity, and what a mechanic may declare."""
