"""The true battle: judging commands against it, and filtering it for a seat. Only the core may import this."""
