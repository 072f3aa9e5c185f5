"""The model of which words compose under each relation."""
