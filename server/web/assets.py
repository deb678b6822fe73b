"""Scripts, styles and the Persian font, at addresses that change with their content."""

import hashlib
from importlib.metadata import distribution
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

routes = Blueprint("assets", __name__)

STATIC = Path(__file__).with_name("static")
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(STATIC.glob("*.*"))))
PREFIX = f"/static/{_DIGEST.hexdigest()[:10]}"

_FONT_PACKAGE = "fontpkg_noto_sans_arabic"
_FONT_FILES = {"persian.ttf": "files/NotoSansArabic[wdth,wght].ttf", "font-licence.txt": "LICENSE"}
#: A system's own table of types may lack these, or have them wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf", ".txt": "text/plain"}
_YEAR = 365 * 24 * 3600


@routes.get("/static/<version>/<name>")
def asset(version: str, name: str) -> Response:
    folder, file = STATIC, name
    if name in _FONT_FILES:
        folder, file = Path(str(distribution(_FONT_PACKAGE).locate_file(_FONT_PACKAGE))), _FONT_FILES[name]
    return send_from_directory(folder, file, mimetype=_TYPES.get(Path(name).suffix), max_age=_YEAR)
