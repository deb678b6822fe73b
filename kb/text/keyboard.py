"""What was meant by text typed with the keyboard in the other language's layout."""

from kb.text.normalize import ZWNJ

_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,HC"
_STANDARD = dict(zip(_KEYS, "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپوآژ", strict=True))
#: ISIRI 9147, and Windows' older layout, which has پ beside Enter or at the corner.
_LAYOUTS = (_STANDARD | {"B": ZWNJ, "S": "ئ"}, _STANDARD | {"m": "ئ", "\\": "پ", "`": "پ"})
_TO_PERSIAN = [str.maketrans({key.upper(): x for key, x in keys.items()} | keys) for keys in _LAYOUTS]
_TO_ENGLISH = str.maketrans({x: key for key, x in _STANDARD.items()} | {"ئ": "m", "ي": "d", "ك": ";"})


def retyped(text: str) -> list[str]:
    """The texts that the same keys give in the other layouts, the likeliest first.

    >>> retyped(";jhf") == ["کتاب"], retyped("ذخخن")
    (True, ['book'])
    """
    if text.isascii():
        # A phone capitalises the first letter unasked, and Caps Lock all of them.
        others = [keys.translate(table) for keys in (text, text.lower()) for table in _TO_PERSIAN]
    else:
        others = [text.translate(_TO_ENGLISH)]
    return [other for other in dict.fromkeys(others) if other != text]
