import pytest

from kb import KnowledgeBase
from tests.examples_support import bank_examples


@pytest.fixture
def kb(home):
    with KnowledgeBase.open(home) as opened:
        yield opened


@pytest.fixture
def banks(kb):
    kb.add_examples(bank_examples())
    return kb
