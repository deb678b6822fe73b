import os
import secrets
import sys
from collections.abc import Iterator

import click

from kb import BadInput, KnowledgeBase
from kb.store.home import Home
from server.cli.common import build_with_progress, kb_option
from server.settings import Settings, host_name, origin


def _split(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(item for value in values for item in value.replace(",", " ").split())


@click.command()
@kb_option
@click.option(
    "--host", default="127.0.0.1", envvar="VAZHEH_HOST", help="Any but loopback makes the server shared."
)
@click.option("--port", default=8000, envvar="VAZHEH_PORT", type=click.IntRange(1, 65535), show_default=True)
@click.option(
    "--allowed-host",
    "allowed_hosts",
    multiple=True,
    envvar="VAZHEH_ALLOWED_HOSTS",
    callback=_split,
    help="A host name to answer to; it makes the server shared.",
)
@click.option(
    "--cors-origin",
    "cors_origins",
    multiple=True,
    envvar="VAZHEH_CORS_ORIGINS",
    callback=_split,
    help="An origin whose pages may call the API.",
)
@click.option("--public", is_flag=True, envvar="VAZHEH_PUBLIC", help="Let anyone read, without the token.")
@click.option(
    "--workers", envvar="VAZHEH_WORKERS", type=click.IntRange(1), help="[default: the cores, up to 4]"
)
@click.option("--access-log", is_flag=True, envvar="VAZHEH_ACCESS_LOG", help="Print a line per request.")
@click.option(
    "--metrics-port",
    envvar="VAZHEH_METRICS_PORT",
    type=click.IntRange(1, 65535),
    help="Serve Prometheus metrics on this loopback port.",
)
def serve(
    path: str | None,
    host: str,
    port: int,
    allowed_hosts: tuple[str, ...],
    cors_origins: tuple[str, ...],
    public: bool,
    workers: int | None,
    access_log: bool,
    metrics_port: int | None,
) -> None:
    """Start the server, building first if need be."""
    from server.access import sign_in_path
    from server.run import check_address, run

    given_token = os.environ.get("VAZHEH_TOKEN", "").strip()
    if not (given_token.isascii() and given_token.isprintable()):
        raise BadInput("VAZHEH_TOKEN must be one line of ASCII, because it is sent in a header")
    settings = Settings(
        kb=str(Home(path).path),
        token=given_token or secrets.token_urlsafe(32),
        host=host,
        port=port,
        allowed_hosts=tuple(map(host_name, allowed_hosts)),
        cors_origins=tuple(map(origin, cors_origins)),
        public=public,
        access_log=access_log,
        metrics_port=metrics_port,
    )
    address = check_address(settings)
    before = Home(path).catalog().generation
    with build_with_progress([], path) as lexicon:
        info, published = lexicon.info(), list(_published(lexicon)) if public else []
    if info.generation != before:
        # Starting afresh gives back the memory that the build used.
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    url = f"http://{shown}:{port}"
    lines = [f"Vazheh serves {settings.kb} at {url} ({settings.access} access)"]
    if public:
        lines.append("Anyone who reaches this server can read all of these, and whatever is added later:")
        lines += [f"  {line}" for line in published]
    if not given_token:
        lines.append(f"Sign in: {url}{sign_in_path(settings)}")
    click.echo("\n".join(lines))
    run(settings, address, workers or min(4, os.cpu_count() or 1))


def _published(lexicon: KnowledgeBase) -> Iterator[str]:
    info = lexicon.info()
    for source in info.sources:
        licences = "; ".join(x.license for x in info.lexicons if x.source == source.name and x.license)
        yield f"{source.name}  {licences}"
    for corpus in lexicon.corpora().corpora:
        yield f"corpus {corpus.name}  {corpus.license}"
    for glossary in lexicon.glossaries().glossaries:
        if glossary.saved:
            yield f"glossary {glossary.name}  saved pairs: {glossary.saved:,}"
    if examples := lexicon.examples(limit=1).total:
        yield f"labelled examples, with their classifiers: {examples:,}"
