"""Gunicorn's settings."""

from django.conf import settings

from backend.operations.metrics import FOLDER_IN_MEMORY

wsgi_app = "backend.wsgi:application"
worker_class = "gthread"
threads = 4
keepalive = 75
graceful_timeout = 5
limit_request_line = 8190  # the longest query, in percent-escaped UTF-8, is 3,600 bytes
control_socket_disable = True
worker_tmp_dir = FOLDER_IN_MEMORY  # its heartbeat file is touched twice a request, and a busy disk would stall that
# The access log would hold learners' queries; ours, at level info, does not.
logconfig_dict = settings.LOGGING | {
    "loggers": settings.LOGGING["loggers"] | {"gunicorn.access": {"level": "ERROR", "handlers": [], "propagate": False}}
}
