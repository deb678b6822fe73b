"""How a server is set up, and who may use it."""

import ipaddress
from typing import Literal

import msgspec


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


def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address.is_loopback if address else host == "localhost"


def parse_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
