"""The server itself: whether it is up, and what it holds."""

from flask import Blueprint, current_app

from kb.info import Info
from server.api.typed import typed
from server.current import lexicon

routes = Blueprint("service", __name__)


@routes.get("/health")
@typed
def health() -> dict[str, str]:
    """200 once the server can answer."""
    return {"status": "ok"}


@routes.get("/")
@typed
def index() -> dict[str, list[str]]:
    """The routes."""
    return {"routes": sorted({rule.rule for rule in current_app.url_map.iter_rules()})}


@routes.get("/api/info")
@typed
def info() -> Info:
    """The sources and lexicons, with their licences and counts."""
    return lexicon().info()
