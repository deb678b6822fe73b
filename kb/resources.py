"""Where the bundled data is."""

import os
from pathlib import Path


def data_path(name: str = "") -> Path:
    """A path in data/: inside the package in a wheel, beside it in a checkout, or in VAZHEH_DATA."""
    if chosen := os.environ.get("VAZHEH_DATA"):
        return Path(chosen, name)
    package = Path(__file__).parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parent / "data") / name
