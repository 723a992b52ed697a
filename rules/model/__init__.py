"""The campaign as values: state, the working copy, events, messages and limits."""
