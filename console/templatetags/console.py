from base64 import b64encode

from django import template

from backend.policy.models.categories import category_label
from console.labels import FIELDS, STAGES, VERDICTS

register = template.Library()
register.filter("category", category_label)


@register.filter
def stage(name: str) -> object:
    return STAGES.get(name, name)


@register.filter
def verdict(name: str) -> object:
    return VERDICTS.get(name, name)


@register.filter
def field_name(name: str) -> object:
    return FIELDS.get(name, name)


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


@register.filter
def jpeg_url(data: bytes) -> str:
    """Thumbnails are our own re-encodings, sent inside the page: the crawled address is never loaded."""
    return f"data:image/jpeg;base64,{b64encode(data).decode()}"
