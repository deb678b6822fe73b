import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from loaders import fetching
from tests.support import shared

CONTENT = "02084071-n\tfas:lemma\tهاپو\n".encode()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A folder that a local server serves, with the one known resource in it."""
    (folder := tmp_path / "served").mkdir()
    (folder / "pets.tab").write_bytes(CONTENT)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        pets = fetching.Resource(
            "pets", "Pets", "CC0", f"{url}/pets.tab", hashlib.sha256(CONTENT).hexdigest()
        )
        monkeypatch.setattr(fetching, "RESOURCES", (pets,))
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield folder, url
        server.shutdown()


def test_fetch_shows_the_licence_and_adds_the_resource(home, served, vazheh):
    assert "licence: CC0" in vazheh("fetch").stdout
    assert "licence: CC0" in vazheh("fetch", "pets").stdout
    assert "pets-02084071-n" in vazheh("lookup", "هاپو").stdout
    assert "Choose from: pets" in vazheh("fetch", "cats").stderr


def test_other_content_or_a_missing_file_changes_nothing(home, served, vazheh):
    (served[0] / "pets.tab").write_bytes(CONTENT * 2)
    assert "pinned checksum" in vazheh("fetch", "pets").stderr
    (served[0] / "pets.tab").unlink()
    assert "cannot be fetched" in vazheh("fetch", "pets").stderr
    assert "pets" not in vazheh("info").stdout


def test_a_mirror_and_a_folder_whose_files_are_not_overwritten(home, served, vazheh, tmp_path):
    (served[0] / "copy").mkdir()
    (served[0] / "pets.tab").rename(served[0] / "copy" / "pets.tab")
    arguments = "fetch", "pets", "--mirror", f"{served[1]}/copy/", "--to", tmp_path
    assert vazheh(*arguments).exit_code == 0
    assert (tmp_path / "pets.tab").read_bytes() == CONTENT
    (tmp_path / "pets.tab").write_text("my edits")
    assert "other content" in vazheh(*arguments).stderr
    assert (tmp_path / "pets.tab").read_text() == "my edits"


@pytest.mark.parametrize("resource", fetching.RESOURCES, ids=lambda resource: resource.name)
def test_the_checksums_are_those_of_the_upstream_files(resource):
    (path,) = shared("data").glob(f"*/{resource.url.rpartition('/')[2]}")
    assert (hashlib.sha256(path.read_bytes()).hexdigest(), path.stem) == (resource.sha256, resource.name)
