"""The files that people hand in and get back."""
