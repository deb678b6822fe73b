"""All the figures of the ranking of equivalents. docs/translation.md defines them."""

from pathlib import Path

from msgspec import Struct

from kb import KnowledgeBase
from loaders.evaluation.first_choices import FirstChoices, into_english, into_persian
from loaders.evaluation.parallel import read_parallel
from loaders.evaluation.phrases import Phrases, chosen_lines, evaluate_phrases, read_titles
from loaders.evaluation.systems import systems
from loaders.evaluation.word_choice import WordChoice, evaluate_word_choice, read_instances
from loaders.formats import read_source


class TranslationEvaluation(Struct):
    """Shares run from 0 to 1. A task is null where its data was not given."""

    word_choice: WordChoice | None
    into_persian: FirstChoices | None
    into_english: FirstChoices | None
    phrases: Phrases | None


def evaluate_translation(
    lexicon: KnowledgeBase,
    word_choice: Path | None = None,
    parallel: Path | None = None,
    dictionary: Path | None = None,
    titles: Path | None = None,
    signals: bool = True,
    neural: bool = False,
) -> TranslationEvaluation:
    # Every file is read first, so that a bad one is named at once.
    instances = read_instances(word_choice) if word_choice else []
    pairs = read_parallel(parallel) if parallel else []
    dictionaries = {dictionary.name: read_source(dictionary)} if dictionary and pairs else {}
    title_pairs = read_titles(titles) if titles else {}
    forward = systems(lexicon, "en", "fa", signals, neural)
    return TranslationEvaluation(
        evaluate_word_choice(forward, instances) if instances else None,
        into_persian(forward, pairs, dictionaries) if pairs else None,
        into_english(systems(lexicon, "fa", "en", signals, neural), pairs) if pairs else None,
        evaluate_phrases(forward, title_pairs, chosen_lines()) if title_pairs else None,
    )
