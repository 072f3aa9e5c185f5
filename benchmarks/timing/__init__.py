"""The sections of the results page that `run.py` writes. Each is a function from a `Bench` to Markdown."""
