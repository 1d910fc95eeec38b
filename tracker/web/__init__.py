"""Live pages for phones and big screens. The pages see and act through a seat, as SSH does."""
