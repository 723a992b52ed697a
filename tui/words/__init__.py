"""Where words are chosen: the catalogues, and how values read in a sentence."""
