"""The peer of bench_http: a plain Flask app on `wn`, with the English part of our reply."""

import wn
from flask import Flask

from tests.support import CACHE

wn.config.data_directory = CACHE / "wn"
wn.config.allow_multithreading = True
wordnet = wn.Wordnet("omw-en")
app = Flask(__name__)


@app.get("/health")
def health():
    return {}


@app.get("/api/words/<path:word>")
def look_up(word):
    return {
        "senses": [
            {
                "synset": synset.id,
                "pos": synset.pos,
                "lemmas": synset.lemmas(),
                "definition": synset.definition(),
                "examples": synset.examples(),
            }
            for synset in wordnet.synsets(word)
        ]
    }
