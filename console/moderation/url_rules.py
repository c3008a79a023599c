from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from backend.moderation.models import Area
from backend.policy.models import UrlRule
from backend.prefixes import starting_with
from console.admins import UncountedAdmin, badge
from console.site import staff
from filters.urls.canonical import canonicalise
from filters.urls.patterns import matching_patterns, parse_pattern

_MAX_MATCHES = 500


class OwnRules(admin.SimpleListFilter):
    title = _("made by")
    parameter_name = "own"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("staff", _("a moderator")), ("expiring", _("a moderator, for a time"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[UrlRule]) -> QuerySet[UrlRule]:
        if self.value() == "expiring":
            return queryset.filter(id__in=UrlRule.objects.filter(expires_at__isnull=False).values("id"))
        return queryset.filter(blocklist=None) if self.value() else queryset


class UrlRuleAdmin(UncountedAdmin):
    area = Area.MODERATION
    undoable = True
    fields = ["pattern", "scope", "allow", "category", "expires_at", "reason"]
    list_display = ["address", "effect", "scope", "category", "maker", "why", "expires_at"]
    list_filter = [OwnRules, "category", "blocklist"]
    list_select_related = ["category", "blocklist", "author"]
    search_fields = ["pattern"]
    search_help_text = _("A URL, or how an address begins")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[UrlRule], search: str) -> tuple[Any, bool]:
        """The rules that cover the address, and those that begin with it. Both come from the index."""
        if not search.strip():
            return queryset, False
        try:
            start = parse_pattern(search.strip()).text
            covering = [text for text, _scope in matching_patterns(canonicalise(search.strip()))]
        except ValueError:
            return queryset.none(), False
        ids = list(UrlRule.objects.filter(starting_with("pattern", start)).values_list("id", flat=True)[:_MAX_MATCHES])
        ids += UrlRule.objects.filter(pattern__in=covering).values_list("id", flat=True)
        return queryset.filter(id__in=ids), False

    def has_change_permission(self, request: HttpRequest, obj: UrlRule | None = None) -> bool:
        """The next import would undo an edit of a list's rule. An allow rule overrides it for good."""
        return not (obj and obj.blocklist_id) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: UrlRule | None = None) -> bool:
        return not (obj and obj.blocklist_id) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: UrlRule, form: Any, change: bool) -> None:
        obj.author = staff(request)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("address"))
    def address(self, rule: UrlRule) -> str:
        return Truncator(rule.pattern).chars(60)

    @admin.display(description=_("effect"))
    def effect(self, rule: UrlRule) -> str:
        return badge("allow", _("Allow")) if rule.allow else badge("block", _("Block"))

    @admin.display(description=_("made by"))
    def maker(self, rule: UrlRule) -> str:
        return Truncator(str(rule.blocklist or rule.author or "")).chars(30)

    @admin.display(description=_("why"))
    def why(self, rule: UrlRule) -> str:
        return Truncator(rule.reason).chars(40)
