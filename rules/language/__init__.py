"""The command language: declaring, parsing, completing and explaining commands."""
