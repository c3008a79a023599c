import pytest

from backend.corpus.models import Page
from backend.intake.draft import Draft
from backend.intake.pipeline import make_searchable, take_in
from backend.moderation import effect
from backend.moderation.decisions import decide
from backend.moderation.effect import effect_of
from backend.moderation.models import Choice
from backend.moderation.sampling import proposed_ids
from backend.policy.lexicon import apply_plan
from backend.search.models import Generation
from filters.weighing import Thresholds
from lexicons.sensitive.changes import Change, Entry, Plan
from lexicons.sensitive.terms import Term
from tests.staff import is_shown, seen


def adding(text, **fields):
    return Plan((Change(None, Entry(Term(text, "trial", **fields))),))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("泳ぐ", "昨日は海で泳いだ。"),
        ("泳ぐ", "寒くて泳がなかった。"),
        ("見る", "映画を見ました。"),
        ("美しい", "とても美しかった。"),
        ("勉強する", "毎日勉強させられた。"),
        ("海で泳ぐ", "昨日は海で泳いだ。"),
        ("コーヒー", "朝はｺｰﾋｰを飲みます。"),
        ("carry", "荷物は carried と書いてありました。"),
    ],
)
def test_the_index_proposes_every_form_that_the_matcher_hits(publish, term, text):
    page = publish(text)
    publish("これは関係のない話です。")
    assert proposed_ids([Term(term, "trial")]) == [page.id]
    assert effect_of(adding(term, action="block"), {}).hidden == 1


@pytest.mark.parametrize(
    "fields", [{"action": "block"}, {"action": "review"}, {"weight": 0.6}, {"weight": 5, "exceptions": ("青森の林檎",)}]
)
def test_the_preview_says_what_saving_then_does(user, publish, add_term, fields):
    add_term("蜜柑", weight=0.6)
    texts = [
        "青森の林檎を食べた。",
        "林檎と蜜柑を食べた。",
        "蜜柑を食べた。",
        "赤い林 檎を食べた。",
        "林檎が好きです。",
    ]
    pages = [*map(publish, texts), publish("今日は晴れです。", aside="林檎の広告")]
    decide(user, [seen(pages[4])], Choice.APPROVE)
    predicted = effect_of(adding("林檎", **fields), {})
    assert all(map(is_shown, pages))
    apply_plan(adding("林檎", **fields))
    assert predicted.exact
    assert 0 < predicted.hidden == sum(not is_shown(page) for page in pages)


def test_a_lower_threshold_is_previewed_too(publish, add_term):
    add_term("蜜柑", weight=0.6)
    page = publish("蜜柑を食べた。")
    publish("今日は晴れです。")
    predicted = effect_of(Plan(()), {"trial": Thresholds(review=0.5)})
    assert (predicted.hidden, [example.page for example in predicted.examples]) == (1, [page])


def test_without_an_index_the_sample_still_warns(publish):
    publish("青森の林檎を食べた。")
    Generation.objects.all().delete()
    assert effect_of(adding("林檎", action="block"), {}).hidden == 1


def test_a_large_corpus_is_sampled_at_a_bounded_cost(db, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(effect, "SAMPLE_SIZE", 30)
    texts = [f"{number}番目の{'林檎' if number % 4 == 0 else '蜜柑'}を食べた。" for number in range(120)]
    take_in(Draft(f"https://site.example/{n}", "", text, "ログイン") for n, text in enumerate([*texts, "葡萄です。"]))
    make_searchable()
    with django_assert_max_num_queries(15):
        common = effect_of(adding("林檎", action="block"), {})
    assert (common.hidden, common.exact, common.is_sweeping) == (30, False, True)
    assert effect_of(adding("葡萄", action="block"), {}).hidden == 1
    assert effect_of(adding("ログイン", action="block"), {}).hidden == Page.objects.count()
