"""The words around a unit, each as the option that it likeliest gets."""

from typing import NamedTuple

from kb.translate.draft import Option


class Company(NamedTuple):
    #: Its neighbours in the target's order.
    before: Option | None
    after: Option | None
    #: The other words nearby in its sentence.
    nearby: list[Option]
