"""Sense taggers, and the signals that the default one combines."""
