"""What a seat is shown: a battle, a campaign and their logs, as plain data."""
