"""Co-occurrence counts, mutual information, and the ranking of translation equivalents."""
