"""Measures the real program against a stock Textual app."""
