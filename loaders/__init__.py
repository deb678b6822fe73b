"""Read files into records, and build knowledge bases from them."""

from loaders.builder import build

__all__ = ["build"]
