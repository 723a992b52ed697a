"""Going from one encounter to another, with the whole party or a part of it."""
