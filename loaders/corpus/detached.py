"""Change the corpora in a process of its own, so that a server's worker stays small and quick."""

import subprocess
import sys
from typing import TypeVar

import msgspec

from kb import errors
from loaders.corpus.adding import add_corpus, remove_corpus
from loaders.keeping import IfTaken

T = TypeVar("T")


class Change(msgspec.Struct):
    path: str
    name: str
    #: The file to add. Without one, the corpus is removed.
    file: str | None = None
    if_taken: IfTaken = "refuse"


class _Outcome(msgspec.Struct):
    result: msgspec.Raw = msgspec.Raw(b"null")
    #: The name of an error's class, and its arguments.
    error: tuple[str, list[str]] | None = None


def run_detached(change: Change, result: type[T]) -> T:
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=msgspec.json.encode(change), stdout=subprocess.PIPE)
    if done.returncode:
        raise errors.StoreError(
            "The change was cut short, perhaps for lack of memory. The log has the cause."
        )
    outcome = msgspec.json.decode(done.stdout, type=_Outcome)
    if outcome.error:
        raise getattr(errors, outcome.error[0])(*outcome.error[1])
    return msgspec.json.decode(outcome.result, type=result)


def _apply(change: Change) -> _Outcome:
    result: object
    try:
        if change.file:
            result = add_corpus(change.file, change.path, name=change.name, if_taken=change.if_taken)
        else:
            result = remove_corpus(change.name, change.path)
    except errors.VazhehError as error:
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
        return _Outcome(error=(kind.__name__, list(error.args)))
    except OSError as error:
        return _Outcome(error=("StoreError", [f"The knowledge base cannot be written: {error.strerror}"]))
    return _Outcome(msgspec.Raw(msgspec.json.encode(result)))


if __name__ == "__main__":
    sys.stdout.buffer.write(
        msgspec.json.encode(_apply(msgspec.json.decode(sys.stdin.buffer.read(), type=Change)))
    )
