"""Mutual information between two words."""

from math import log2


def mutual_information(f_x: float, f_y: float, f_xy: float, n: float) -> float | None:
    """log2(N f(x,y) / (f(x) f(y))), after Church and Hanks (1990); None for a pair that never occurs.

    >>> round(mutual_information(67, 3256, 18, 5_000_000), 4)
    8.6884
    """
    return log2(n * f_xy / (f_x * f_y)) if f_x and f_y and f_xy else None


def smoothed_information(f_x: float, f_y: float, f_xy: float, n: float, window: int) -> float:
    """log2 of observed over expected pairs in the window, with one pair added to both.

    It is near 0 where the corpus is too thin to say anything, so rare pairs cannot dominate.

    >>> round(smoothed_information(2, 3, 1, 2_000_000, 6), 3)
    1.0
    """
    return log2((f_xy + 1) / (window * f_x * f_y / n + 1)) if n else 0.0
