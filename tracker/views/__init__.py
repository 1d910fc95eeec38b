"""A battle as text and as JSON, for the command line and the screen alike."""
