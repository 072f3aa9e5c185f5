"""Queries that change the store."""
