"""The entry point of `yomiba` and `manage.py`."""

import io
import os
import sys

from backend.operations.full_disk import explaining_full_disk

VERSION = "0.1.0"

_COMMANDS = {
    "Run": ("start", "serve", "worker", "migrate", "status"),
    "Take pages in": ("crawl", "ingest", "import_library", "reindex", "prepare"),
    "Rules and words": (
        "import_lexicon",
        "export_lexicon",
        "import_blocklist",
        "retrain",
        "import_jmdict",
        "import_dictionary",
    ),
    "Pictures": ("import_pictures", "picture_classifier"),
    "Try things, storing nothing": ("screen", "compare", "annotate", "extract", "check_essays"),
    "Develop it": ("train",),
    "Look after it": ("backup", "restore", "teacher", "createsuperuser", "changepassword"),
}
_BESIDE_A_RESTORE = {
    "start",
    "serve",
    "worker",
    "status",
    "backup",
    "restore",
    *_COMMANDS["Try things, storing nothing"],
}
"""These write nothing, or keep out of a restore's way by themselves. A restore stops any other command of ours."""


def main() -> None:
    if os.name != "posix":
        sys.exit(
            "Yomiba runs on Linux and macOS. On Windows, run it inside WSL: https://learn.microsoft.com/windows/wsl"
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = "backend.settings"
    # We spread work over processes; BLAS threads in each would only fight over the same cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    from backend.jobs.processes import collect_garbage_rarely

    collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results are UTF-8 whatever the locale
    arguments = sys.argv[1:]
    try:
        with explaining_full_disk():
            if arguments in (["-h"], ["--help"]):
                print(_help())
            elif arguments in (["--version"], ["version"]):
                print(f"Yomiba {VERSION}")
            elif not arguments or arguments[0].startswith("-"):  # as in `./run --port 8001`
                execute_from_command_line(["yomiba", "start", *arguments])
            else:
                _keep_out_of_restores(arguments)
                execute_from_command_line(["yomiba", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `yomiba screen rows.jsonl | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except DatabaseError as error:
        from backend.operations.setup import database_problem

        sys.exit(database_problem(error))
    except (ImproperlyConfigured, ConnectionError) as error:
        sys.exit(str(error))


def _keep_out_of_restores(arguments: list[str]) -> None:
    import django
    from django.core.management import get_commands

    from backend.jobs.locks import end_at_a_restore

    django.setup()
    is_ours = not get_commands().get(arguments[0], "django").startswith("django")
    if is_ours and arguments[0] not in _BESIDE_A_RESTORE and "--help" not in arguments:
        end_at_a_restore()


def _help() -> str:
    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    lines = ["usage: yomiba COMMAND [--help]", "With no command, `start`."]
    for heading, names in _COMMANDS.items():
        lines += ["", f"{heading}:"]
        for name in names:
            summary = load_command_class(get_commands()[name], name).help.partition(". ")[0].rstrip(".")
            lines.append(f"  {name:20}{summary}")
    return "\n".join([*lines, "", "`yomiba help` lists Django's own commands too."])
