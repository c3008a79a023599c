"""Kana as it sounds: the keys under which readings are looked up."""

import re

from analysis.scripts import to_hiragana

_ROWS = {
    "あ": "あかがさざただなはばぱまやゃらわぁゎ",
    "い": "いきぎしじちぢにひびぴみりぃ",
    "う": "うくぐすずつづぬふぶぷむゆゅるぅゔ",
    "え": "えけげせぜてでねへべぺめれぇ",
    "お": "おこごそぞとどのほぼぽもよょろをぉ",
}
_LENGTHENERS = {"あ": "あぁ", "い": "いぃ", "う": "うぅ", "え": "えいぇ", "お": "おうぉ"}
# The lengthener comes first and then looks back, so that most places are passed over at once.
_LONG_VOWEL = re.compile(
    f"[{''.join(_LENGTHENERS.values())}ー〜](?:"
    + "|".join(f"(?<=[{row}][{_LENGTHENERS[vowel]}ー〜])" for vowel, row in _ROWS.items())
    + ")"
)
_SAME_SOUND = str.maketrans("ぢづをゐゑ", "じずおいえ")

_TO_I_ROW = str.maketrans("けげせぜてでねへべめれ", "きぎしじちじにひびみり")
_TO_O_ROW = str.maketrans("あかがさざただなはばまやらわ", "おこごそぞとどのほぼもよろお")


def sound(kana: str) -> str:
    """One spelling for all that are pronounced alike: おうきい, おおきい and オーキイ give おーきー."""
    return _LONG_VOWEL.sub("ー", to_hiragana(kana).translate(_SAME_SOUND))


def short_sound(kana: str) -> str:
    """`sound` without vowel length, which romaji often leaves out: とうきょう gives ときょ."""
    return sound(kana).replace("ー", "")


def modern_kana(historical: str) -> str:
    """Today's spelling of a word in pre-1946 hiragana: けふ gives きょう."""
    text = re.sub("([くぐ])わ", lambda match: {"く": "か", "ぐ": "が"}[match[1]], historical)
    text = text[:1] + text[1:].translate(str.maketrans("はひふへほ", "わいうえお"))
    text = re.sub("([けげせぜてでねへべめれ])う", lambda match: match[1].translate(_TO_I_ROW) + "ょう", text)
    text = re.sub("([あかがさざただなはばまやらわ])う", lambda match: match[1].translate(_TO_O_ROW) + "う", text)
    return text.translate(_SAME_SOUND)
