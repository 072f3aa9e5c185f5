"""The managed local Neo4j."""
