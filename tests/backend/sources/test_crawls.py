from datetime import timedelta

import pytest
from django.utils import timezone

from backend.sources.crawls import CRAWLS_KEPT, forget_old_visits, request_crawl, request_due_crawls
from backend.sources.models import Crawl, Schedule, Source, Visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def source():
    return Source.objects.create(name="test", start_urls="http://a.example/", schedule=Schedule.DAILY)


def finished(source, hours_ago=0, **fields):
    return Crawl.objects.create(source=source, finished_at=timezone.now() - timedelta(hours=hours_ago), **fields)


def test_a_source_has_one_unfinished_crawl(source):
    assert request_crawl(source) == request_crawl(source)


def test_a_new_source_is_due_once_unless_it_is_manual(source):
    Source.objects.create(name="manual", start_urls="http://b.example/", schedule=Schedule.MANUAL)
    assert (request_due_crawls(), request_due_crawls()) == (1, 0)
    assert Crawl.objects.get().source == source


@pytest.mark.parametrize(
    ("hours_ago", "fields", "due"),
    [
        (23, {}, 0),
        (25, {}, 1),
        (5, {"state": "failed"}, 0),
        (7, {"state": "failed"}, 1),
        (7, {"outcomes": {"deferred": 1}}, 1),
    ],
)
def test_a_source_is_due_by_its_schedule_or_sooner_after_trouble(source, hours_ago, fields, due):
    finished(source, hours_ago, **fields)
    assert request_due_crawls() == due


def test_only_the_latest_crawls_keep_their_log(source):
    crawls = [finished(source) for _ in range(CRAWLS_KEPT + 2)]
    Visit.objects.bulk_create(Visit(crawl=crawl, url="http://a.example/") for crawl in crawls)
    while forget_old_visits():
        pass
    assert list(Crawl.objects.order_by("pk")) == crawls[2:]
    assert Visit.objects.count() == CRAWLS_KEPT
