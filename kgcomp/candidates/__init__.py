"""The `candidates` step: which words might stand in for which, out of any context."""
