from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "backend.moderation"

    def ready(self) -> None:
        from backend.moderation.audit import record_command
        from backend.policy.signals import changed_by_command

        changed_by_command.connect(record_command)
