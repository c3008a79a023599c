"""Bytes to text, for files as people save them and pages as sites serve them."""

from charset_normalizer import from_bytes

# Left to choose freely, the detector takes short EUC-JP for Korean.
_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jis_2004", "iso2022_jp", "gb18030", "big5"]


def decode(data: bytes) -> str:
    """Raises `ValueError` when the bytes are not text in an encoding that Japanese or Chinese is saved in."""
    best = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise ValueError("it is not text in UTF-8, UTF-16, Shift_JIS, EUC-JP, ISO-2022-JP, GB18030 or Big5")
    return str(best)


def encoding_of(sample: bytes) -> str | None:
    """The codec for a file that is too large to decode at once, judged by its first lines."""
    best = from_bytes(sample, cp_isolation=_ENCODINGS).best()
    return best and best.encoding
