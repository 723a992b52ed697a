"""The adapter between the modes and a real terminal, through Textual."""
