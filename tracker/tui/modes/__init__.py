"""What takes the keyboard for a while, on any screen: a page to read, or a line to enter."""
