"""Commands that compute the figures in data/. Each runs as `python -m loaders.bundle.<name>`."""
