"""Blocklists brought to the console, imported and removed by the worker."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import F, QuerySet

from backend.jobs.locks import exclusive
from backend.moderation.audit import record
from backend.moderation.models import Action, Area, BlocklistTask
from backend.policy.blocklists import import_blocklist, remove_blocklist

MAX_UPLOAD_BYTES = 100 * 2**20
MAX_ATTEMPTS = 3


def pending_tasks() -> QuerySet[BlocklistTask]:
    return BlocklistTask.objects.filter(pending=True)


def run_next_task() -> int:
    with exclusive("blocklist-tasks"):
        task = pending_tasks().order_by("id").first()
        if task is None:
            return 0
        row = BlocklistTask.objects.filter(id=task.id)
        row.update(attempts=F("attempts") + 1)
        try:
            result, failed = _run(task), False
        except ValueError as error:
            result, failed = str(error), True
        row.update(pending=False, failed=failed, result=result, data=b"")
        return 1


def _run(task: BlocklistTask) -> str:
    if task.attempts >= MAX_ATTEMPTS:  # a list that kills the worker must not do so for ever
        raise ValueError(f"the worker stopped {MAX_ATTEMPTS} times on this list; its log says why")
    if not task.file_name:
        if task.removes:
            remove_blocklist(task.removes)
            record(task.user, Area.RULES, Action.REMOVE, task.name, task.reason)
        return ""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(task.file_name).name)  # the name tells its format
        path.write_bytes(task.data)
        try:
            imported = import_blocklist(path, task.category, task.name)
        except ValueError as error:
            raise ValueError(str(error).replace(str(path), path.name)) from error
    record(task.user, Area.RULES, Action.IMPORT, "; ".join(map(str, imported)), task.reason)
    return "\n".join(line for each in imported for line in [str(each), *each.examples])
