"""Users' texts and parallel corpora: readers, and writers of tagged text."""
