"""The on-disk format: open, compile from records, publish."""
