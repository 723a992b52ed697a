"""The Textual app and its widgets. Nothing else knows Textual."""
