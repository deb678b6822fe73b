"""Read gold data and score the knowledge base on it, one module per task."""
