"""The Content-Security-Policy: a page runs and loads only what this server sends."""

import base64
import hashlib
import re

from flask import Response, request

_FIXED = (
    "img-src 'self' data:; form-action 'self'; base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
)
POLICY = f"default-src 'self'; {_FIXED}"


def policy_allowing_inline(tag: str, html: str) -> str:
    """The policy for a page whose `script` or `style` elements are all its template's own."""
    digests = (hashlib.sha256(x.encode()).digest() for x in re.findall(f"<{tag}>(.*?)</{tag}>", html, re.S))
    hashes = "".join(f" 'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)
    return f"{POLICY}; {tag}-src 'self'{hashes}"


def add_policy(response: Response) -> Response:
    headers = response.headers
    if headers.get("Content-Type", "").startswith("text/html") and "Content-Security-Policy" not in headers:
        is_explorer = (request.blueprint or "").startswith("openapi.") and not response.direct_passthrough
        headers["Content-Security-Policy"] = (
            policy_allowing_inline("script", response.get_data(as_text=True)) if is_explorer else POLICY
        )
    return response
