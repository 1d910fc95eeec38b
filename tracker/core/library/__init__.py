"""What needs no open battle: forces, rule sets, the list of saves, and their upkeep."""
