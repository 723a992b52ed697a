"""Finding what can be acted on in a section of notes."""
