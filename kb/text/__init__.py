"""Normalise, tokenise and lemmatise Persian and English."""
