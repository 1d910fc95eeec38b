"""Pictures of the real app."""
