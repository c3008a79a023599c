from django.db import connection
from django.test.utils import CaptureQueriesContext

from backend.moderation.models import Report
from tests.learners import API, block_term, listed, register


def test_repeating_a_bookmark_or_its_removal_changes_nothing(publish):
    learner, path = register(), f"{API}/me/bookmarks/{publish('猫がいます。').id}"
    assert learner.put(path).json() == learner.put(path).json() == learner.get(path).json()
    assert len(listed(learner, "me/bookmarks")) == 1
    assert [learner.delete(path).status_code for _ in range(2)] == [204, 204]
    assert learner.get(path).status_code == 404


def test_a_blocked_pages_bookmark_is_blank_until_the_rule_goes(publish):
    learner, page = register(), publish("ベニテングタケの話です。", title="きのこ")
    learner.put(f"{API}/me/bookmarks/{page.id}")
    term = block_term("ベニテングタケ")
    assert [(row["page_id"], row["page"]) for row in listed(learner, "me/bookmarks")] == [(page.id, None)]
    term.delete()
    assert listed(learner, "me/bookmarks")[0]["page"]["title"] == "きのこ"


def test_paging_neither_repeats_nor_skips_while_rows_are_added(publish):
    learner = register()
    *ids, late = [publish(f"{number}番の猫です。").id for number in range(5)]
    for page_id in ids:
        learner.put(f"{API}/me/bookmarks/{page_id}")
    first = learner.get(f"{API}/me/bookmarks?page_size=2").json()
    learner.put(f"{API}/me/bookmarks/{late}")
    second = learner.get(first["next"]).json()
    assert [row["page_id"] for row in first["results"] + second["results"]] == ids[::-1]
    assert second["next"] is None


def test_a_longer_list_costs_no_more_queries(publish):
    learner, counts = register(), []
    for number in range(3):
        learner.put(f"{API}/me/history/{publish(f'{number}番の猫です。').id}")
        with CaptureQueriesContext(connection) as queries:
            listed(learner, "me/history")
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_history_holds_each_page_once_with_the_part_last_open(publish):
    learner, cat, dog = register(), publish("猫がいます。"), publish("犬がいます。")
    for page, part in ((cat, 1), (dog, 1), (cat, 3)):
        learner.put(f"{API}/me/history/{page.id}", {"part": part})
    assert [(row["page_id"], row["part"]) for row in listed(learner, "me/history")] == [(cat.id, 3), (dog.id, 1)]
    learner.delete(f"{API}/me/history")
    assert listed(learner, "me/history") == []


def test_a_repeated_report_reaches_the_moderators_once(publish):
    learner, page = register(), publish("猫がいます。")
    for _ in range(2):
        assert learner.put(f"{API}/pages/{page.id}/report", {"reason": "other", "note": "Odd"}).status_code == 204
    assert [(report.page_id, report.note) for report in Report.objects.all()] == [(page.id, "Odd")]
