import pytest

from loaders.validation.report import ERRORS, WARNINGS
from tests.support import ROOT


@pytest.mark.parametrize(("code", "meaning"), list((ERRORS | WARNINGS).items()))
def test_every_code_is_documented(code, meaning):
    lines = (ROOT / "docs" / "persian-wordnet.md").read_text("utf-8").splitlines()
    assert any(line.startswith(f"| `{code}` |") and line.endswith(f"| {meaning} |") for line in lines)
