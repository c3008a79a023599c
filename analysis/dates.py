from datetime import date, datetime, timedelta, timezone

JAPAN = timezone(timedelta(hours=9))


def day_in_japan(moment: datetime) -> date:
    """The date that a Japanese page would print for this moment."""
    return moment.astimezone(JAPAN).date()
