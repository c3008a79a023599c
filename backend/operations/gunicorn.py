"""Gunicorn's settings."""

from django.conf import settings

wsgi_app = "backend.wsgi:application"
worker_class = "gthread"
threads = 4
keepalive = 75
graceful_timeout = 5
limit_request_line = 8190  # the longest query, in percent-escaped UTF-8, is 3,600 bytes
control_socket_disable = True
# The access log would hold learners' queries; ours, at level info, does not.
logconfig_dict = settings.LOGGING | {
    "loggers": settings.LOGGING["loggers"] | {"gunicorn.access": {"level": "ERROR", "handlers": [], "propagate": False}}
}
