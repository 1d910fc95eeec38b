"""The map on a terminal: what is in view, how it is drawn, and moving things about on it."""
