"""Corpora that ship with kgcomp."""
