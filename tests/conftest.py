"""`lexicon` and `client` have all the real data and must not be changed. `home` is small and a test's own."""

import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import settings

import loaders
from server.app import create_app
from server.cli import main
from server.settings import Settings
from tests import miniature
from tests.support import CACHE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("VAZHEH_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def lexicon():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("VAZHEH_DATA", raising=False)
        built = loaders.build([], CACHE / "kb")
    with built:
        yield built


@pytest.fixture(scope="session")
def client(lexicon):
    return create_app(Settings(kb=str(lexicon.home.path), token="secret")).test_client()


@pytest.fixture(scope="session")
def miniature_template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("miniature")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VAZHEH_DATA", str(miniature.write_data(folder / "data")))
        loaders.build([], folder / "kb").close()
    return folder


@pytest.fixture
def home(miniature_template, tmp_path, monkeypatch):
    """The folder of a built miniature knowledge base, which is also the default one."""
    monkeypatch.setenv("VAZHEH_DATA", str(miniature_template / "data"))
    monkeypatch.setenv("VAZHEH_KB", str(tmp_path / "home"))
    return shutil.copytree(miniature_template / "kb", tmp_path / "home")


@pytest.fixture
def farsnet_file(tmp_path):
    return miniature.write_farsnet(tmp_path / "farsnet3.0.db3")


@pytest.fixture
def vazheh():
    """Runs the command in this process."""
    return lambda *arguments, **options: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **options
    )
