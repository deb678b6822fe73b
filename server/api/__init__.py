"""The routes. A new group is one module and one line here."""

from server.api import (
    service,
    sparql,
    synsets,
    translate,
    words,
)

BLUEPRINTS = [
    service.routes,
    words.routes,
    synsets.routes,
    translate.routes,
    sparql.routes,
]
