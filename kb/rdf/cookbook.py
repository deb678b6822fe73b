"""Example queries, from data/rdf/cookbook.toml."""

import tomllib

import msgspec

from kb.errors import NotFound
from kb.resources import data_path


class Recipe(msgspec.Struct):
    name: str
    title: str
    title_fa: str
    query: str


def recipes() -> list[Recipe]:
    entries = tomllib.loads(data_path("rdf/cookbook.toml").read_text("utf-8"))
    return [Recipe(name=name, **entry) for name, entry in entries.items()]


def recipe(name: str) -> Recipe:
    by_name = {item.name: item for item in recipes()}
    if name not in by_name:
        raise NotFound(f"The cookbook has no query named {name!r}. Choose from: {', '.join(by_name)}")
    return by_name[name]
