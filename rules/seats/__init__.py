"""Who is at the table: what each seat may see, and what it may do."""
