import threading

import pytest
from werkzeug.serving import make_server

from server.app import create_app
from server.settings import Settings
from server.web.language import PERSIAN
from tests.browser import CHROMIUM, chromium


@pytest.fixture
def site(home):
    """A test client of a miniature server."""
    return create_app(Settings(kb=str(home), token="secret")).test_client()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def address(site):
    server = make_server("127.0.0.1", 0, site.application, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture(params=["en", "fa"])
def page(request, browser, address):
    """A signed-in page in each language, one light and one dark. `page.say` translates a label.

    A test fails on any console error, and on any request to another host, which is never sent.
    """
    lang = request.param
    context = browser.new_context(
        base_url=address,
        locale=lang,
        color_scheme="dark" if lang == "fa" else "light",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.faults, page.say = [], lambda text: PERSIAN[text] if lang == "fa" else text
    page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("dialog", lambda dialog: dialog.accept())
    context.route(
        lambda url: not url.startswith((address, "blob:", "data:")),
        lambda route: (page.faults.append(route.request.url), route.abort()),
    )
    context.request.get("/?token=secret")
    yield page
    context.close()
    assert page.faults == []
