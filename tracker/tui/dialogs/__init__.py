"""The modal screens: a page to read, a list to pick from, a question, and a notice."""
