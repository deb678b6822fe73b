"""What has to be known of a query's text before it runs. Oxigraph has a parser, but shows no syntax tree.

Deep nesting crashes that parser, so only `varies` may be called outside a query worker.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

import pyoxigraph as ox

from kb.errors import BadInput
from kb.rdf.query import QuerySyntaxError

_ESCAPE = re.compile(r"\\(?:\\|u([0-9A-Fa-f]{4})|U000([0-9A-Fa-f]{5}))")
_VARYING_CALL = re.compile(r"(?i)(?:rand|now|uuid|bnode)\s*[(#]")
_TOKEN = re.compile(
    r'''\#[^\r\n]*
    | """(?:[^\\]|\\.)*?""" | \'\'\'(?:[^\\]|\\.)*?\'\'\' | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*'
    | <[^<>\x00-\x20]*>
    | (?:[?$@\w:](?:[\w:.%\u0300-\u036f\u064b-\u065f\u200c\u200d-]|\\.)*)''',
    re.VERBOSE | re.DOTALL,
)
_QUERY_FORM = re.compile(r"(?i)(?:select|ask|construct|describe)[a-z]*")
_SERVICE_CLAUSE = re.compile(r"(?i)(?<![\w?$:/])service(?![\w:/>])(\s*silent)?")
_UPDATES = {"insert", "delete", "load", "clear", "drop", "create", "copy", "move", "add", "with"}
_INVISIBLE = re.compile(r"[^\S \t\r\n]|[\x00-\x08\x0e-\x1f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_POSITION = re.compile(r"error at (\d+):(\d+)")
_REASONS = re.compile(r"\b[A-Z][A-Za-z]* [\w ()*'-]*[a-z]{2}[\w ()*'-]*")


class From(NamedTuple):
    """The IRIs in a query's FROM and FROM NAMED clauses."""

    default: list[str]
    named: list[str]


def unescape(text: str) -> str:
    r"""Decode the escapes of letters. SPARQL allows them anywhere, and Oxigraph only in strings and IRIs.

    >>> unescape(r'\u0053ERVICE "\u0022 \\u0053"')
    'SERVICE "\\u0022 \\\\u0053"'
    """

    def decode(escape: re.Match[str]) -> str:
        character = chr(int(escape[1] or escape[2] or "0", 16))
        return character if character.isalpha() else escape[0]

    return _ESCAPE.sub(decode, text)


def varies(text: str) -> bool:
    """Whether two runs may differ. It errs towards yes."""
    return bool(_VARYING_CALL.search(unescape(text)))


def check(text: str, prefixes: dict[str, str]) -> From:
    """Refuse SERVICE, updates and bad syntax, and find the dataset clauses.

    Only the parser knows where a keyword is a keyword. Misspelling a word everywhere leaves strings, IRIs
    and names as valid as they were, so the query stops parsing exactly if it has that keyword.
    """
    harmless, known = _misspell("service", text, prefixes)
    if _syntax_error(harmless, known):
        # GRAPH has the same grammar. The padding keeps lines and columns.
        as_graph = _SERVICE_CLAUSE.sub(lambda match: "GRAPH  " + _blank(match[1]), text)
        error = _syntax_error(*_misspell("service", as_graph, prefixes))
        if error is None:
            raise BadInput("SERVICE is not allowed: this endpoint makes no outbound connection")
        raise _explain(error, text)
    if not re.search("(?i)from", text):
        return From([], [])
    clauses, rest = _from_clauses(harmless, text, prefixes)
    if _syntax_error(*_misspell("from", rest, known)):
        raise BadInput(
            "The FROM clauses cannot be read. Put spaces around FROM, NAMED and each `<` operator."
        )
    return clauses


def _misspell(word: str, text: str, prefixes: dict[str, str]) -> tuple[str, dict[str, str]]:
    """Change the word's last letter. The new word is not in the text, so names that differ still differ."""
    stem = word[:-1]
    taken = {letter.lower() for letter in re.findall(f"(?ia){stem}(?=(.))", " ".join([text, *prefixes]))}
    if word[-1] not in taken:
        return text, prefixes
    letter = next((letter for letter in ascii_lowercase if letter not in taken), None)
    if letter is None:
        raise BadInput(f"The query cannot be checked, because it has {stem!r} before every letter")

    def change(name: str) -> str:
        return re.sub(
            f"(?ia)({stem})({word[-1]})",
            lambda old: old[1] + (letter if old[2].islower() else letter.upper()),
            name,
        )

    return change(text), {change(prefix): namespace for prefix, namespace in prefixes.items()}


def _blank(text: str | None) -> str:
    return re.sub(r"\S", " ", text or "")


def _syntax_error(text: str, prefixes: dict[str, str]) -> SyntaxError | None:
    try:
        ox.Store().query(text, prefixes=prefixes)
    except SyntaxError as error:
        return error
    except RuntimeError:  # It parses. The real run reports what cannot be evaluated.
        pass
    return None


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The strings, IRIs, variables, names and keywords."""
    return (token for token in _TOKEN.finditer(text) if token[0][0] != "#")


def _from_clauses(harmless: str, text: str, prefixes: dict[str, str]) -> tuple[From, str]:
    """The dataset clauses of `text`, and `harmless`, which is as long, without them."""
    clauses, prologue, start, end = From([], []), None, None, 0
    tokens = _tokens(text)
    for token in tokens:
        if prologue is None and _QUERY_FORM.fullmatch(token[0]):
            prologue = text[: token.start()]
        elif prologue is not None and token[0].lower() == "from":
            graph = next(tokens, token)
            is_named = graph[0].lower() == "named"
            graph = next(tokens, graph) if is_named else graph
            (clauses.named if is_named else clauses.default).append(graph[0])
            start, end = start or token.start(), graph.end()
    if start is None:
        return clauses, harmless
    default, named = (_resolve(prologue or "", names, prefixes) for names in clauses)
    return From(default, named), f"{harmless[:start]} {harmless[end:]}"


def _resolve(prologue: str, names: list[str], prefixes: dict[str, str]) -> list[str]:
    """Let the parser apply the query's BASE and prefixes."""
    # The tokens come from a lexer that can be fooled, so they may not bring a pattern with them.
    values = "\n".join(name for name in names if name[0] not in "\"'")
    rows = ox.Store().query(f"{prologue} SELECT ?g {{ VALUES ?g {{ {values} }} }}", prefixes=prefixes)
    assert isinstance(rows, ox.QuerySolutions)
    return [row["g"].value for row in rows]


def _explain(error: SyntaxError, text: str) -> BadInput:
    words = (token[0].lower() for token in _tokens(text) if token[0].isalpha())
    if next((word for word in words if word not in ("prefix", "base")), "") in _UPDATES:
        return BadInput("This endpoint is read-only and takes no updates")
    position = _POSITION.search(str(error))
    if not position:
        return BadInput(f"The query has a syntax error: {error}")
    line, column = int(position[1]), int(position[2])
    near = text.split("\n")[line - 1][max(0, column - 21) : column + 19].strip()
    # The parser lists every token that it tried, which helps little, among its few real reasons.
    reasons = "".join(f". {reason.strip()}" for reason in _REASONS.findall(str(error)))
    if stray := _INVISIBLE.search(_TOKEN.sub("", text)):
        reasons = f". Remove the invisible character U+{ord(stray[0]):04X}, which pasting may have brought in"
    return QuerySyntaxError((f", near `{near}`" if near else "") + reasons, line, column)
