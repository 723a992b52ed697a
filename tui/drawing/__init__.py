"""Frames of styled text, and the pieces of the live screen as functions from state to lines."""
