"""Force files: reading one, and bringing its units onto the table."""
