"""The campaign as values: its state, a pack's keys, events, messages and limits."""
