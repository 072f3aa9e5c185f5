"""Neo4j Browser, served on this computer with our style, favourites and tour."""
