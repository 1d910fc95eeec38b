"""Amending a step: every later step is judged again, with its own dice and answers."""
