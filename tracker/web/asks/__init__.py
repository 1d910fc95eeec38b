"""What a page may ask of the server. Each question is a struct, whose `answer` comes from the core."""
