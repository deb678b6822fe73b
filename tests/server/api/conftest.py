import pytest

from server.app import create_app
from server.settings import Settings


@pytest.fixture(scope="session")
def api(miniature_template):
    """A client of the miniature, shared and unchanged."""
    return create_app(Settings(kb=str(miniature_template / "kb"), token="secret")).test_client()
