"""Reset by e-mail. The worker sends it, so that an answer's speed does not tell whether an address has an account."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from backend.accounts.identity import change_password
from backend.accounts.models import Learner, ResetMail
from backend.ratelimit import spend

logger = logging.getLogger(__name__)

RATE_PER_ADDRESS = "3/hour"
MAX_ACCOUNTS_PER_ADDRESS = 10


def request_reset(email: str, app_url: str) -> None:
    email = email.lower()
    if spend(f"reset {email}", RATE_PER_ADDRESS):
        return
    learners = Learner.objects.filter(email=email, user__is_active=True, user__is_staff=False).order_by("pk")
    language = translation.get_language() or settings.LANGUAGE_CODE
    mails = [
        ResetMail(learner=learner, app_url=app_url, language=language)
        for learner in learners[:MAX_ACCOUNTS_PER_ADDRESS]
    ]
    ResetMail.objects.bulk_create(mails, ignore_conflicts=True)


def send_pending() -> int:
    """A message that the mail server refuses is tried again until its request is an hour old."""
    oldest = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    sent = 0
    for mail in ResetMail.objects.select_related("learner__user").order_by("-id")[:20]:
        try:
            if mail.requested_at > oldest:
                _send(mail)
        except OSError as error:
            logger.warning("A password-reset message could not be sent: %s", type(error).__name__)
        else:
            mail.delete()
            sent += 1
    return sent


def reset_password(code: str, password: str) -> None:
    """The code is signed with the old password's hash, so it works once."""
    user_id, _dot, token = code.partition(".")
    user = User.objects.filter(pk=int(user_id), is_active=True).first() if user_id.isdecimal() else None
    if user is None or not default_token_generator.check_token(user, token):
        raise ValidationError({"code": _("This link has expired or was already used. Ask for a new one.")})
    change_password(user, password)


def _send(mail: ResetMail) -> None:
    user = mail.learner.user
    # In the fragment, the code reaches no server's log.
    link = f"{mail.app_url}#/reset?code={user.pk}.{default_token_generator.make_token(user)}"
    with translation.override(mail.language):
        body = _(
            "To choose a new password for %(username)s, open this link within an hour:\n\n%(link)s\n\n"
            "If you did not ask for this, ignore this message."
        )
        send_mail(
            _("Reset your Yomiba password"),
            body % {"username": user.username, "link": link},
            None,
            [mail.learner.email],
        )
