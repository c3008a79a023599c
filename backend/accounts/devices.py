"""One token a device. Knox stores only its hash, and lets it expire."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from knox.models import AuthToken

from backend.accounts.models import Device

MAX_DEVICES = 20


@transaction.atomic
def add_device(user: User, name: str) -> tuple[Device, str]:
    """Returns the token too, which cannot be read again. Past the limit, the longest unused device is signed out."""
    surplus = AuthToken.objects.filter(user=user).order_by("-expiry")[MAX_DEVICES - 1 :]
    AuthToken.objects.filter(pk__in=[token.pk for token in surplus]).delete()
    token, secret = AuthToken.objects.create(user)
    return Device.objects.create(token=token, name=name), secret


def devices_of(user: User) -> QuerySet[Device]:
    return Device.objects.filter(token__user=user, token__expiry__gt=timezone.now()).select_related("token")


def sign_out_device(user: User, device_id: int) -> None:
    AuthToken.objects.filter(user=user, device__id=device_id).delete()
