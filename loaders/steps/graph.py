"""Indexes for similarity."""

from kb.store.home import Catalog, Home
from kb.store.publish import Step


def steps(home: Home, catalog: Catalog, lexicons: str) -> list[Step]:
    return []
