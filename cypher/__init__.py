"""The read queries, one to a file."""
