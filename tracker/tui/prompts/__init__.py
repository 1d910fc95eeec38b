"""The prompts that a battle and a campaign share. Each takes the keys, and leaves the panes in view."""
