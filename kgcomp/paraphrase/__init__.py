"""Choosing words to replace, ranking substitutes and fitting them into the text."""
