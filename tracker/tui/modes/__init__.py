"""What takes over the keyboard for a while: the command line, a form, a page, a search."""
