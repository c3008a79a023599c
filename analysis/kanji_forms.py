"""Old and Chinese forms of kanji, from OpenCC's tables."""

from functools import cache

from opencc import OpenCC

# Variants that OpenCC lacks, met mostly in names.
_VARIANTS = dict(zip("髙﨑嵜邉𠮷濵栁𠮟剝頰", "高崎崎辺吉浜柳叱剥頬", strict=True))
_UNIFIED_IDEOGRAPHS = [chr(code) for code in range(0x4E00, 0xA000)]


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


@cache
def modern_kanji() -> dict[str, str]:
    """Each old or traditional character with the one that Japanese writes today: 學 学, 寫 写."""
    converted = _converter("t2jp").convert("\n".join(_UNIFIED_IDEOGRAPHS)).split("\n")
    return {old: new for old, new in zip(_UNIFIED_IDEOGRAPHS, converted, strict=True) if old != new} | _VARIANTS


def from_simplified(text: str) -> str:
    """Read `text` as simplified Chinese. This rewrites valid Japanese too (机 to 機), so it is only a further guess."""
    return str(_converter("t2jp").convert(_converter("s2t").convert(text)))
