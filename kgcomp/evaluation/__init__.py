"""Measure quality against people's judgements and on the user's own files."""
