import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "backend.settings")
application = get_wsgi_application()

# Import every view now, not during a learner's first request, and keep all that out of later garbage collections.
get_resolver().check()
gc.freeze()
