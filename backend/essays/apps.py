from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate
from django.utils.translation import gettext_lazy as _


class EssaysConfig(AppConfig):
    name = "backend.essays"
    verbose_name = _("Essays")

    def ready(self) -> None:
        from backend.essays.assignments import note_deleted_essay
        from backend.essays.teachers import install_teachers_group

        post_migrate.connect(install_teachers_group, sender=self)
        # Essays go when their author's account does, by a cascade that calls none of our code.
        post_delete.connect(note_deleted_essay, sender="essays.Essay")
