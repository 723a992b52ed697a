"""What every mode builds on: the key router, the display, the controller, and the general kinds of mode."""
