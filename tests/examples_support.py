"""Small sets of labelled examples."""

from kb.classify.records import NewExample, Occurrence

MONEY, RIVER = "wn30-08420278-n", "wn30-09213565-n"
TEXTS = {
    MONEY: [
        "The bank lent money at a low rate.",
        "She keeps her money in the bank account.",
        "The bank refused a loan of money.",
        "A loan from the bank has a high rate.",
        "He opened an account at the bank for his money.",
        "Banks charge a rate for each loan.",
    ],
    RIVER: [
        "We fished from the bank of the river.",
        "The river rose over its muddy bank.",
        "Reeds grow on the bank near the water.",
        "The water washed the muddy bank away.",
        "Geese nest among reeds on the river bank.",
        "Both banks of the river were under water.",
    ],
}


def target(text, word="bank"):
    start = text.lower().index(word)
    return Occurrence(text, start, start + len(word))


def example(text, label, word="bank", **fields):
    found = target(text, word)
    return NewExample(text, found.start, found.end, label=label, lemma=word, **fields)


def bank_examples(money=MONEY, river=RIVER):
    return [
        example(text, label)
        for label, texts in zip((money, river), TEXTS.values(), strict=True)
        for text in texts
    ]
