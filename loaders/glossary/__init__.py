"""Bilingual glossaries. kb.model describes the records that they become."""
