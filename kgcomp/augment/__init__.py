"""Add paraphrases to a data set, in its own format."""
