"""Find the faults of the bundled Persian wordnet and of any other source."""
