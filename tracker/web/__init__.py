"""Live pages for phones and big screens. They see and act through a seat, as SSH does."""
