"""Tracks: traits with a maximum, which are spent or marked, and come back."""
