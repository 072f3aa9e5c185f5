"""Sentences in, counts out. Knows nothing of Neo4j."""
