"""Bulk reads that feed the build steps."""
