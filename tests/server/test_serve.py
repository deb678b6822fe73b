import socket
import subprocess
import time

import psutil
import pytest

import loaders
from kb.classify.records import NewExample
from kb.translate.glossaries.pairs import NewPair
from tests.support import DOG, free_port, is_running, is_up, serving, wait_until


def test_a_running_server_follows_a_build(home, farsnet_file):
    with serving(home) as server:
        cursor = server.get(f"/api/synsets/{DOG}/walk?limit=1").json()["next"]
        assert server.get("/api/synsets/farsnet-1").status_code == 404
        loaders.build([farsnet_file], home).close()
        assert server.get("/api/synsets/farsnet-1").status_code == 200
        assert server.get("/sparql", params={"query": "ASK { id:farsnet-1 ?p ?o }"}).json()["boolean"]
        assert server.get(f"/api/synsets/{DOG}/walk?limit=1&cursor={cursor}").status_code == 410


def test_a_first_start_builds_and_prints_a_sign_in_link(home, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as output, serving(tmp_path / "new", stdout=output, stderr=output) as server:
        link = log.read_text().partition("Sign in: ")[2].split()[0]
        assert server.get(link).status_code == 303
    assert "Reading wn30" in log.read_text()


def test_a_public_server_lists_what_it_publishes_and_keeps_a_given_token(home, farsnet_file):
    with loaders.build([farsnet_file], home) as lexicon:
        lexicon.save_pair("client", NewPair("car", "خودرو"))
        lexicon.add_examples([NewExample(text="a bank", start=2, end=6, label="money")])
    with serving(home, "--public", env={"VAZHEH_TOKEN": "hush"}, stdout=subprocess.PIPE) as server:
        pass
    printed = server.process.stdout.read().decode()
    assert [name for name in ("farsnet", "glossary client", "labelled examples") if name not in printed] == []
    assert "hush" not in printed


def test_a_killed_worker_is_replaced_and_nothing_outlives_the_server(home):
    with serving(home, "--workers", "1") as server:
        server.get("/sparql", params={"query": "ASK {}"})
        main = psutil.Process(server.process.pid)
        (worker,) = [child for child in main.children() if "spawn_main" in " ".join(child.cmdline())]
        (query_worker,) = worker.children()
        # Granian takes a worker that dies within seconds of its start for a crash loop.
        wait_until(lambda: time.time() - worker.create_time() > 7)
        worker.kill()
        wait_until(lambda: not is_running(query_worker))
        wait_until(lambda: is_up(server))
        assert server.get("/sparql", params={"query": "ASK {}"}).is_success
        family = main.children(recursive=True)
    wait_until(lambda: not any(map(is_running, family)))


def test_no_worker_outlives_a_killed_server(home):
    with serving(home, "--workers", "1") as server:
        server.get("/sparql", params={"query": "ASK {}"})
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
    wait_until(lambda: not any(map(is_running, family)))


@pytest.mark.parametrize("flag", ["--port", "--metrics-port"])
def test_a_taken_port_is_named(home, vazheh, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = vazheh("serve", "--port", free_port(), flag, taken.getsockname()[1])
    assert result.exit_code == 1
    assert f"Change {flag}" in result.stderr


@pytest.mark.parametrize(
    ("variable", "value", "said"),
    [
        ("VAZHEH_ALLOWED_HOSTS", "*.example", "no host name"),
        ("VAZHEH_CORS_ORIGINS", "*", "no origin"),
        ("VAZHEH_CORS_ORIGINS", "app.example", "no origin"),
        ("VAZHEH_TOKEN", "رمز", "ASCII"),
        ("VAZHEH_MAX_QUERY_SECONDS", "inf", "VAZHEH_MAX_QUERY_SECONDS"),
    ],
)
def test_a_setting_that_could_never_work_is_refused(home, vazheh, variable, value, said):
    assert said in vazheh("serve", "--port", free_port(), env={variable: value}).stderr


def test_settings_may_be_written_as_people_paste_them(home):
    options = "--allowed-host", "https://KB.example:8443/", "--cors-origin", "https://App.example/"
    headers = {"Host": "kb.example:8443", "Origin": "https://app.example", "Authorization": "Bearer hush"}
    with serving(home, "--workers", "1", *options, env={"VAZHEH_TOKEN": "hush\r\n"}) as server:
        reply = server.get("/api/info", headers=headers).raise_for_status()
    assert reply.headers["Access-Control-Allow-Origin"] == "https://app.example"
