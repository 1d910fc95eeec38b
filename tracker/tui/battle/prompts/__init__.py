"""The prompts that only a battle has: its questions, the filter, the search, and the cursors on the map."""
