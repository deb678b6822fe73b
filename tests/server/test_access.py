import pytest

from server.app import create_app
from server.settings import Settings

TOKEN = {"Authorization": "Bearer secret"}


@pytest.fixture
def server(home):
    def start(**settings):
        app = create_app(Settings(kb=str(home), token="secret", **settings))
        app.post("/write")(lambda: "written")
        return app.test_client()

    return start


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000", "[::1]:8000", "LOCALHOST.:1"])
def test_a_local_server_reads_without_the_token(server, host):
    assert server().get("/api/words/dog", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "192.0.2.1"},
        {"X-Forwarded-For": "192.0.2.1"},
        {"Forwarded": "for=192.0.2.1"},
        {"X-Real-IP": "192.0.2.1"},
    ],
)
def test_a_local_server_refuses_other_hosts_and_proxies(server, headers):
    reply = server().get("/api/words/dog", headers=headers | TOKEN)
    assert reply.status_code == 403
    assert "--allowed-host" in reply.json["detail"]


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"allowed_hosts": ("kb.example",)}])
def test_a_shared_server_gives_only_health_without_the_token(server, settings):
    client = server(**settings)
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"OPTIONS"}:
            reply = client.open(rule.rule.replace("<", "").replace(">", ""), method=method)
            assert reply.status_code == (200 if rule.rule == "/health" else 401), rule
    assert client.get("/api/words/dog", headers=TOKEN).status_code == 200
    assert client.get("/api/words/dog", headers=TOKEN | {"Host": "other.example"}).status_code == 403


def test_an_allowed_host_may_come_through_a_proxy(server):
    headers = TOKEN | {"Host": "kb.example", "X-Forwarded-For": "192.0.2.1"}
    assert server(allowed_hosts=("kb.example",)).get("/api/info", headers=headers).status_code == 200


@pytest.mark.parametrize("settings", [{}, {"host": "0.0.0.0", "public": True}])
def test_open_reads_do_not_open_writes(server, settings):
    client = server(**settings)
    assert client.post("/api/translate", json={"text": "dog"}).status_code == 200
    assert client.post("/write").status_code == 401
    assert client.post("/write", headers={"Authorization": "Bearer sécret"}).status_code == 401
    assert client.post("/write", headers=TOKEN).status_code == 200


def test_the_link_signs_a_browser_in_for_its_own_origin_only(server):
    client = server(host="0.0.0.0")
    assert client.get("/?token=wrong").status_code == 401
    reply = client.get("/?token=secret")
    assert (reply.status_code, reply.location) == (303, "/")
    assert "secret" not in reply.headers["Set-Cookie"]
    assert client.get("/api/info").status_code == 200
    assert client.post("/write", headers={"Origin": "http://localhost"}).status_code == 200
    assert client.post("/write", headers={"Origin": "http://localhost:9999"}).status_code == 401
    assert client.post("/write").status_code == 401


def test_cors_is_off_until_an_origin_is_listed(server):
    def allowed(client, origin):
        return client.get("/api/info", headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    assert allowed(server(), "https://a.example") is None
    listed = server(cors_origins=("https://a.example",))
    assert allowed(listed, "https://a.example") == "https://a.example"
    assert allowed(listed, "https://b.example") is None
