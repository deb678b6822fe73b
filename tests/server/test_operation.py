"""Logs, metrics, shutdown, and servers behind nginx; all on loopback."""

import os
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from kb import KnowledgeBase
from server.app import create_app
from server.settings import Settings
from tests.rdf_support import ENDLESS
from tests.support import free_port, serving, wait_until

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream vazheh {{ {upstream} }}
    server {{ listen 127.0.0.1:{port}; location / {{ include {params}; proxy_pass http://vazheh; }} }}
}}
"""


@contextmanager
def behind_nginx(folder, *servers):
    params, program = Path("/etc/nginx/proxy_params"), shutil.which("nginx")
    if not (program and params.exists()):
        pytest.skip("Debian's nginx is not installed")
    port, upstream = free_port(), " ".join(f"server 127.0.0.1:{server.base_url.port};" for server in servers)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, upstream=upstream, params=params))
    with (
        subprocess.Popen([program, "-p", folder, "-c", "nginx.conf"]) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        try:
            wait_until(
                lambda: any(c.status == "LISTEN" for c in psutil.Process(process.pid).net_connections())
            )
            yield client
        finally:
            process.terminate()


def every_route(home):
    for rule in create_app(Settings(kb=str(home), token="t")).url_map.iter_rules():
        for method in rule.methods - {"OPTIONS"}:
            yield method, rule.rule.replace("<", "").replace(">", "")


def test_a_local_server_refuses_every_route_through_nginx(home, tmp_path):
    with serving(home, "--workers", "1") as server, behind_nginx(tmp_path, server) as proxy:
        assert {proxy.request(*route).status_code for route in every_route(home)} == {403}


def test_replicas_behind_nginx_give_only_health_without_the_token(home, tmp_path):
    options, env = ("--workers", "1", "--allowed-host", "kb.example"), {"VAZHEH_TOKEN": "secret"}
    copy = shutil.copytree(home, tmp_path / "replica", copy_function=shutil.copyfile)
    before = {path: path.stat().st_mtime_ns for path in copy.rglob("*")}
    with (
        serving(home, *options, env=env) as first,
        serving(copy, *options, env=env) as second,
        behind_nginx(tmp_path, first, second) as proxy,
    ):
        proxy.headers["Host"] = "kb.example"
        for method, path in every_route(home):
            assert proxy.request(method, path).status_code == (200 if path == "/health" else 401), path
        proxy.headers["Authorization"] = "Bearer secret"
        for path in "/api/words/dog", "/sparql?query=ASK{}":
            assert len({proxy.get(path).raise_for_status().text for _ in range(4)}) == 1
    assert {path: path.stat().st_mtime_ns for path in copy.rglob("*")} == before


def test_logs_hold_no_token_and_metrics_are_served(home, tmp_path):
    log, port = tmp_path / "log", free_port()
    options = "--workers", "1", "--access-log", "--metrics-port", str(port)
    with (
        log.open("w") as output,
        serving(home, *options, env={"VAZHEH_TOKEN": "hush"}, stdout=output) as server,
    ):
        server.get("/?token=hush")
        server.get("/api/words/dog", headers={"Authorization": "Bearer hush"})
        assert "# TYPE" in httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    assert '"GET /api/words/dog" 200' in log.read_text()
    assert "hush" not in log.read_text()


def test_sigterm_finishes_a_request_in_flight(home):
    with (
        serving(home, "--workers", "1", env={"VAZHEH_MAX_QUERY_SECONDS": "3"}) as server,
        ThreadPoolExecutor() as pool,
    ):
        main = psutil.Process(server.process.pid)
        idle = len(main.children(recursive=True))
        reply = pool.submit(server.get, "/sparql", params={"query": ENDLESS})
        wait_until(lambda: len(main.children(recursive=True)) > idle)
        server.process.terminate()
        assert reply.result().json()["setting"] == "max_query_seconds"


def is_a_started_job(process):
    """Granian can miss a signal that comes just as one of its threads starts a process."""
    return "server.jobs" in process.cmdline() and process.cpu_times().user > 0.05


def test_ctrl_c_finishes_a_build_whose_client_has_left(home, tmp_path):
    glossary = {"file": ("pets.csv", "en,fa\ndog,هاپو\n".encode())}
    log, env = tmp_path / "log", {"VAZHEH_TOKEN": "t"}
    with (
        log.open("w") as errors,
        serving(home, "--workers", "1", env=env, stderr=errors, start_new_session=True) as server,
    ):
        main = psutil.Process(server.process.pid)
        upload = server.build_request(
            "POST", "/api/sources", files=glossary, headers={"Authorization": "Bearer t"}
        )
        head = "".join(f"{name}: {value}\r\n" for name, value in upload.headers.items())
        with socket.create_connection(("127.0.0.1", server.base_url.port)) as client:
            client.sendall(f"POST /api/sources HTTP/1.1\r\n{head}\r\n".encode() + upload.read())
            wait_until(lambda: any(map(is_a_started_job, main.children(recursive=True))))
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0
    assert log.read_text() == ""
    with KnowledgeBase.open(home) as lexicon:
        assert lexicon.synsets("هاپو")
