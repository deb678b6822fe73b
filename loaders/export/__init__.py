"""Write a knowledge base, or some of its lexicons, in a standard format."""

from loaders.export.run import FORMATS, Exported, export

__all__ = ["FORMATS", "Exported", "export"]
