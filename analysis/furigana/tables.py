def pairs(text: str) -> dict[str, str]:
    """A table written as "本:ほん 匹:ひき"."""
    return dict(pair.split(":") for pair in text.split())
