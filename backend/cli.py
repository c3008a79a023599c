"""The entry point of `yomiba` and `manage.py`."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "backend.settings")
    # We spread work over processes; BLAS threads in each would only fight over the same cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["yomiba", *(sys.argv[1:] or ["start"])])
