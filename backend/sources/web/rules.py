"""The admins' URL rules, asked before every request."""

from asgiref.sync import sync_to_async

from backend.policy.automatic import may_fetch
from backend.sources.models import Outcome
from backend.sources.web.refusals import FetchRefused


async def obey_url_rules(url: str) -> None:
    if not await sync_to_async(may_fetch)(url):
        raise FetchRefused("its address is on the blacklist", Outcome.BLOCKED)
