"""How a server is set up, and who may use it."""

import ipaddress
import re
from typing import Literal

import msgspec

from kb import BadInput

_SITE = re.compile(r"(?:([a-z][a-z0-9+.-]*)://)?([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?/?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    kb: str
    token: str
    host: str = "127.0.0.1"
    port: int = 8000
    allowed_hosts: tuple[str, ...] = ()
    cors_origins: tuple[str, ...] = ()
    public: bool = False
    access_log: bool = False
    metrics_port: int | None = None

    @property
    def access(self) -> Literal["local", "shared", "public"]:
        if self.public:
            return "public"
        return "local" if is_loopback(self.host) and not self.allowed_hosts else "shared"


def host_name(given: str) -> str:
    """A host as the Host header names it, from the ways in which people write one.

    >>> host_name("https://KB.example:8443/"), host_name("[::1]"), host_name("واژه.ir")
    ('kb.example', '::1', 'xn--mgb8db53a.ir')
    """
    if parse_address(given):
        return given.lower()
    if not (site := _SITE.fullmatch(given.lower())):
        raise BadInput(f"{given!r} is no host name. Name each host in full, such as kb.example.org")
    return site[2].strip("[].").encode("idna").decode()


def origin(given: str) -> str:
    """An origin as browsers send it.

    >>> origin("https://App.example:443/"), origin("http://localhost:3000")
    ('https://app.example', 'http://localhost:3000')
    """
    if not (site := _SITE.fullmatch(given.lower())) or not site[1]:
        raise BadInput(f"{given!r} is no origin. Name each in full, such as https://app.example.org")
    scheme, host, port = site.groups("")
    return f"{scheme}://{host.encode('idna').decode()}{'' if port == _USUAL_PORTS.get(scheme) else port}"


def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address.is_loopback if address else host == "localhost"


def parse_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
