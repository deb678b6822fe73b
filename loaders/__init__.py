"""Read files into records, and build knowledge bases from them."""

from loaders.builder import build, remove

__all__ = ["build", "remove"]
