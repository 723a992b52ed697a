"""A pack's own effects, such as dying: each turn a roll moves counters, until one of its ends is met."""
