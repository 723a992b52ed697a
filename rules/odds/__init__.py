"""The mathematics of exact odds. They count results typed ahead and never look at the generator."""
