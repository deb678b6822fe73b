"""Installed outside the checkout, Vazheh serves with what its package holds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import MILK, ROOT, serving

UV = Path(sys.executable).with_name("uv")
#: Every Python process of the server fails if it tries to reach anything.
OFFLINE = """
import sys

def refuse(event, arguments):
    if event == "socket.connect":
        raise RuntimeError(f"a connection to {arguments[1]}")

sys.addaudithook(refuse)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Both installs serve one knowledge base: the first builds it, and the second finds it built."""
    folder = tmp_path_factory.mktemp("installed")
    (folder / "offline").mkdir()
    (folder / "offline" / "sitecustomize.py").write_text(OFFLINE)
    yield folder
    shutil.rmtree(folder)


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], check=True, env=os.environ | {"PYTHONPATH": ""})


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_serves_offline(folder, origin):
    if origin == "wheel":
        uv("build", "--out-dir", folder, ROOT)
        (package,) = folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    environment = folder / origin
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--constraint", ROOT / "constraints.txt", package)

    (packages,) = environment.glob("lib/*/site-packages")
    assert not (packages / "wn").exists()
    assert "Princeton" in (packages / "kb/data/licenses/wordnet.txt").read_text()
    offline, command = {"PYTHONPATH": str(folder / "offline")}, [environment / "bin" / "vazheh"]
    with serving(folder / "kb", command=command, env=offline, seconds=900, cwd=folder) as server:
        assert (
            server.get(f"/api/synsets/{MILK}/transfer?to=fa").json()["equivalents"][0]["lemmas"][0] == "شیر"
        )
        assert server.post("/api/translate", json={"text": "central bank"}).json()["phrase"] == "بانک مرکزی"
        assert server.get("/sparql", params={"query": f"ASK {{ id:{MILK} wn:hypernym ?x }}"}).json()[
            "boolean"
        ]
