from backend.corpus.models import Page
from tests.learners import API, listed, register


def suggested(learner):
    return {row["page"]["title"]: row["known_share"] for row in listed(learner, "me/for-you")}


def test_a_newcomer_gets_the_pages_whose_words_their_level_covers_first(publish):
    publish("毎朝、パンを食べます。学校へ行きます。", title="easy")
    publish("政府は金融政策の転換を検討している。", title="hard")
    shares = suggested(register())
    assert list(shares) == ["easy", "hard"]
    assert shares["easy"] == 1
    assert shares["hard"] < 0.2


def test_known_words_raise_a_page_and_saved_words_lower_it(publish):
    publish("鯨と鮫を見ます。", title="sea")
    publish("猫と犬を見ます。", title="pets")
    learner = register()
    assert list(suggested(learner)) == ["pets", "sea"]
    learner.post(f"{API}/me/words", {"lemmas": ["鯨", "鮫"]})
    learner.put(f"{API}/me/words/犬")
    assert suggested(learner) == {"sea": 1, "pets": 2 / 3}


def test_what_was_read_gives_the_topic_and_is_not_offered_again_in_any_version(publish):
    read = publish("電車で駅へ行きます。電車が好きです。", title="read")
    copy = publish("電車で駅へ行きます。電車が大好きです。", title="copy")
    publish("駅に新しい電車が来ました。", title="trains")
    publish("母は魚と野菜を買いました。", title="food")
    Page.objects.filter(id__in=[read.id, copy.id]).update(group=read.id)
    learner = register()
    learner.put(f"{API}/me/history/{read.id}")
    assert list(suggested(learner)) == ["trains", "food"]


def test_a_learner_who_has_read_everything_gets_an_empty_list(publish):
    learner = register()
    learner.put(f"{API}/me/history/{publish('猫がいます。').id}")
    assert suggested(learner) == {}
