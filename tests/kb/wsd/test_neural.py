import shutil
import sys

import pytest

from kb import BadInput, KnowledgeBase
from kb.wsd import encoder
from kb.wsd.signals.neural import CACHE


@pytest.fixture(scope="module")
def model():
    pytest.importorskip("sentence_transformers", reason="the neural extra is not installed")
    try:
        return encoder.chosen_encoder()
    except BadInput as error:
        pytest.skip(str(error))


@pytest.mark.parametrize("text", ["the river bank", ""])
def test_without_the_extra_the_error_says_how_to_install_it(lexicon, monkeypatch, text):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    monkeypatch.setenv(encoder.VARIABLE, "never-loaded")
    with pytest.raises(BadInput, match=r'pip install "vazheh\[neural\]"'):
        lexicon.disambiguate(text, method="neural")


@pytest.mark.parametrize(
    ("text", "word", "synset"),
    [
        ("Far from it, " * 60 + "the bank raised its mortgage rates.", "bank", "wn30-08420278-n"),
        ("شیر در قفس باغ وحش غرش کرد.", "شیر", "fa-02129165-n"),
    ],
)
def test_the_encoder_favours_the_right_sense(model, home, text, word, synset):
    with KnowledgeBase.open(home) as lexicon:
        default, neural = (
            next(s for t in tagging.tokens for s in t.senses if (t.text, s.synset) == (word, synset))
            for tagging in (lexicon.disambiguate(text, method=method) for method in ("default", "neural"))
        )
    assert neural.score > default.score
    assert {"neural", "frequency"} <= {reason.signal for reason in neural.evidence}


def test_sense_vectors_are_encoded_once_and_the_cache_is_dispensable(model, home, monkeypatch):
    encoded, encode = [], model.encode
    monkeypatch.setattr(model, "encode", lambda texts: encoded.extend(texts) or encode(texts))
    with KnowledgeBase.open(home) as lexicon:
        first = lexicon.disambiguate("cold milk", method="neural")
        assert len(encoded) == 1 + sum(len(token.senses) for token in first.tokens)
        encoded.clear()
        assert lexicon.disambiguate("cold milk", method="neural") == first
        assert [marked.text for marked in encoded] == ["cold milk"]
        shutil.copy(lexicon.home.catalog_path, home / CACHE)
        assert lexicon.disambiguate("cold milk", method="neural") == first


def test_a_folder_without_a_model_is_named(model, lexicon, tmp_path, monkeypatch):
    monkeypatch.setenv(encoder.VARIABLE, str(tmp_path))
    with pytest.raises(BadInput, match=encoder.VARIABLE):
        lexicon.disambiguate("bank", method="neural")
