"""Words' profiles as heads and as dependents, and the similarity built on them."""
