"""Numbers as they are said aloud."""

import re
from decimal import Decimal

from analysis.words import Word, per_word

_DIGIT_READINGS = "ぜろ いち に さん よん ご ろく なな はち きゅう".split()
_TO_DIGITS = str.maketrans("〇零一二三四五六七八九・", "00123456789.", ",")
_PLACES = {"千": "せん", "百": "ひゃく", "十": "じゅう", "": ""}
_MYRIADS = {"兆": "ちょう", "億": "おく", "万": "まん", "": ""}
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "億": 8, "兆": 12}
_VAGUE = {"何": "なん", "数": "すう", "幾": "いく"}
_FUSED = {
    "さんひゃく": "さんびゃく",
    "ろくひゃく": "ろっぴゃく",
    "はちひゃく": "はっぴゃく",
    "なんひゃく": "なんびゃく",
    "さんせん": "さんぜん",
    "はちせん": "はっせん",
    "なんせん": "なんぜん",
    "いちせん": "いっせん",
    "いちちょう": "いっちょう",
    "はちちょう": "はっちょう",
    "じゅうちょう": "じゅっちょう",
}
_FUSING = re.compile("|".join(_FUSED))
_PIECE = re.compile(r"[0-9]+(?:\.[0-9]+)?|.")
_NUMBER = re.compile(r"(?:[0-9]++(?:\.[0-9]++)?|[十百千万億兆何数幾]){1,16}")
_CLIPPED = {"いち": "いっ", "ろく": "ろっ", "はち": "はっ", "じゅう": "じゅっ", "ゃく": "ゃっ"}
_MAX_DIGITS = 16


@per_word
def is_numeral(word: Word) -> bool:
    """Sudachi takes 三百 for a given name."""
    return word.pos[1] == "数詞" or re.fullmatch("[二三四五六七八九][十百千万]", word.surface) is not None


def read_number(number: str) -> str | None:
    """The reading of 1,234, 3万5000, 二〇二四, 3.14 or 何百; None for what is no number."""
    if number == "七五三":  # the festival
        return "しちごさん"
    plain = number.translate(_TO_DIGITS)
    if not _NUMBER.fullmatch(plain):
        return None
    if re.match("[一-鿿]{2}", number) and _is_range(plain):
        return _spell_out(plain)
    said = "".join(map(_read_piece, _PIECE.findall(plain)))
    return _FUSING.sub(lambda match: _FUSED[match[0]], said)


def value_of(number: str) -> int | None:
    """The value of a whole number below 100, which is as far as irregular readings go."""
    plain = number.translate(_TO_DIGITS)
    if match := re.fullmatch("([1-9]?)十([1-9]?)", plain):
        return int(match[1] or 1) * 10 + int(match[2] or 0)
    return int(plain) if re.fullmatch("[0-9]{1,2}", plain) else None


def in_digits(number: str) -> str | None:
    """三万五千 and 3万5000 are 35,000. None for what is no exact number."""
    plain = number.translate(_TO_DIGITS)
    if not _NUMBER.fullmatch(plain) or re.search("[何数幾]", plain):
        return None
    if re.fullmatch("[0-9.]+", plain):
        return "–".join(plain) if not number.isascii() and _is_range(plain) else plain
    total = group = digits = Decimal()
    for piece in _PIECE.findall(plain):
        if piece in _MYRIADS:
            total, group, digits = total + (group + digits or 1) * 10 ** _POWERS[piece], Decimal(), Decimal()
        elif piece in _PLACES:
            group, digits = group + (digits or 1) * 10 ** _POWERS[piece], Decimal()
        else:
            digits = Decimal(piece)
    return f"{(total + group + digits).normalize():,f}"


def clip(reading: str, endings: tuple[str, ...]) -> str:
    """Double the consonant that follows, if the number has one of these endings: いち becomes いっ."""
    ending = next(filter(reading.endswith, endings), None)
    return reading.removesuffix(ending) + _CLIPPED[ending] if ending else reading


def _is_range(digits: str) -> bool:
    """二三 is "two or three", not twenty-three."""
    return len(digits) == 2 and digits.isdigit() and int(digits[1]) == int(digits[0]) + 1


def _read_piece(piece: str) -> str:
    if not piece[0].isdigit():
        return (_PLACES | _MYRIADS | _VAGUE)[piece]
    whole, _, fraction = piece.partition(".")
    if not fraction:
        return _read_whole(whole)
    said = "れい" if whole == "0" else clip(_read_whole(whole), ("いち", "はち", "じゅう"))
    return f"{said}てん{_spell_out(fraction)}"


def _read_whole(digits: str) -> str:
    if len(digits) > _MAX_DIGITS or (digits[0] == "0" and not re.fullmatch("0[1-9]", digits)):
        return _spell_out(digits)
    groups = re.findall("....", digits.zfill(_MAX_DIGITS))
    return "".join(
        _read_group(group) + myriad for group, myriad in zip(groups, _MYRIADS.values(), strict=True) if int(group)
    )


def _read_group(digits: str) -> str:
    return "".join(
        place if digit == "1" and place else _DIGIT_READINGS[int(digit)] + place
        for digit, place in zip(digits, _PLACES.values(), strict=True)
        if digit != "0"
    )


def _spell_out(digits: str) -> str:
    return "".join(_DIGIT_READINGS[int(digit)] for digit in digits)
