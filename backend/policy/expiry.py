from django.utils import timezone

from backend.policy.models import AutomaticBlock, UrlRule

BATCH = 500


def drop_expired() -> int:
    """Delete a batch of expired entries. A rule applies until this runs, so that one version means one verdict."""
    dropped = 0
    for model in (UrlRule, AutomaticBlock):
        expired = model.objects.filter(expires_at__lte=timezone.now())
        # Reading first keeps an idle step from taking SQLite's write lock.
        if ids := list(expired.values_list("pk", flat=True)[:BATCH]):
            dropped += expired.filter(pk__in=ids).delete()[0]
    return dropped
