"""Nine measures of similarity between synsets or words, singly and in batches."""
