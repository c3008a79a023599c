from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class AccountsConfig(AppConfig):
    name = "backend.accounts"

    def ready(self) -> None:
        pre_delete.connect(_forget_links, sender=settings.AUTH_USER_MODEL)


def _forget_links(instance: Any, **details: object) -> None:
    """A signal, because an account can be deleted in the console as well as by its owner."""
    from backend.accounts.links import forget_links

    forget_links(instance.links.all())
