"""Fifth-edition stat blocks, read from their words, in English or Spanish."""
