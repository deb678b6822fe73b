import pytest

from kb import KnowledgeBase


@pytest.fixture(scope="session")
def small(miniature_template):
    """The miniature, shared and unchanged, so that its query worker starts once."""
    with KnowledgeBase.open(miniature_template / "kb") as opened:
        yield opened
