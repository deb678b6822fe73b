"""The HTTP API and the command line. Both are thin: parse, call `kb`, render."""
