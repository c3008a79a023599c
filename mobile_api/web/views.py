from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_STATIC = Path(__file__).parent.parent / "static"
# Crawled text is only ever put into text nodes. Should that slip, it could still neither run nor load anything.
_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'none'; frame-ancestors 'none'"


@require_safe
@cache_control(no_cache=True)
def shell(request: HttpRequest) -> HttpResponse:
    response = render(request, "app/index.html", {"modules": _assets("*.js"), "styles": _assets("*.css")})
    response["Content-Security-Policy"] = _POLICY
    return response


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, because a service worker governs only the addresses below its own."""
    return render(request, "app/service-worker.js", {"assets": _assets("*.*")}, "text/javascript")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"app/icons/{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Yomiba",
        "description": _("Real Japanese, at your level."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#faf7f1",
        "theme_color": "#faf7f1",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@cache
def _assets(pattern: str) -> list[str]:
    return [static(path.relative_to(_STATIC).as_posix()) for path in sorted((_STATIC / "app").rglob(pattern))]
