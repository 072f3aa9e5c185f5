"""Pinned, checksummed downloads."""
