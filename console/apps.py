from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class ConsoleConfig(AppConfig):
    name = "console"

    def ready(self) -> None:
        from console.roles import install_roles

        # Django sends the signal only for apps that have models.
        post_migrate.connect(install_roles, sender=apps.get_app_config("moderation"))
