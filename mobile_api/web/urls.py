from django.urls import path
from django.views.i18n import JavaScriptCatalog

from mobile_api.web import views

urlpatterns = [
    path("", views.shell, name="app"),
    path("manifest.webmanifest", views.manifest, name="app-manifest"),
    path("service-worker.js", views.service_worker),
    path("messages.js", JavaScriptCatalog.as_view(packages=["mobile_api"]), name="app-messages"),
]
