"""`vazheh evaluate`. A new task is one function and one line here."""

import click

from server.cli.group import LazyGroup

TASKS = {
    "lexicon": "lexicon",
    "similarity": "similarity",
    "lemmas": "lemmas",
    "senses": "senses",
    "translation": "translation",
    "classifiers": "classifiers",
}


@click.group(cls=LazyGroup, package=__name__, modules=TASKS)
def evaluate() -> None:
    """Score Vazheh on gold data, beside baselines."""
