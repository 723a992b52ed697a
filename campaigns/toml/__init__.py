"""The campaign file's format: writing it, and reading it as people really write it."""
