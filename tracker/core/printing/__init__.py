"""What the shell prints: the documented JSON, and text that is safe for a terminal."""
