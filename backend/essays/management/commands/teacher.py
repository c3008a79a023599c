from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from backend.essays.teachers import set_teacher


class Command(BaseCommand):
    help = "Let an account make assignments and check essays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--revoke", action="store_true", help="take the role away; the assignments are kept")

    def handle(self, username: str, revoke: bool, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise CommandError(f"There is no account named {username}. Register it in the app first.")
        set_teacher(user, not revoke)
        self.stdout.write(f"{username} is {'no longer' if revoke else 'now'} a teacher.")
