from backend.sources.models import Outcome


class FetchRefused(Exception):
    """There is nothing to be had from an address. `reason` says why, as a clause: "it is too large"."""

    def __init__(self, reason: str, outcome: Outcome = Outcome.REFUSED) -> None:
        super().__init__(reason)
        self.reason = reason
        self.outcome = outcome


class ConnectionFailed(FetchRefused):
    """Worth another try."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, Outcome.FAILED)
