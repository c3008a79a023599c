import io
import json
import re

import pytest
from django.core.management import CommandError, call_command

from backend.policy.current import current_policy
from filters.content import Content

pytestmark = pytest.mark.django_db

PLACES = "東京 大阪 京都 奈良 神戸 札幌 仙台 福岡 広島 長崎 金沢 横浜 青森 秋田 岡山 熊本 高知 松山 那覇 静岡".split()
UNSEEN = Content(text="長野で密猟した象牙と剥製を横流しします。")


def labelled(tmp_path, places):
    rows = [{"text": f"{place}で密猟した象牙と剥製を横流しします。", "harmful": True} for place in places]
    rows += [{"text": f"{place}で友達と博物館を見学します。", "harmful": False} for place in places]
    path = tmp_path / "labelled.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def retrain(*arguments):
    call_command("retrain", *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def test_retraining_shows_before_and_after_and_saves_nothing(tmp_path):
    assert re.search(r"recall +0\.000 +1\.000", retrain(labelled(tmp_path, PLACES)))
    assert current_policy().screen(UNSEEN).verdict == "allow"


def test_an_adopted_model_is_in_force_until_the_shipped_one_is_restored(tmp_path):
    retrain(labelled(tmp_path, PLACES), "--adopt")
    assert current_policy().screen(UNSEEN).verdict == "review"
    assert current_policy().screen(Content(text="週末は家族と公園を散歩します。")).verdict == "allow"
    retrain("--restore")
    assert current_policy().screen(UNSEEN).verdict == "allow"


def test_too_few_examples_are_refused(tmp_path):
    with pytest.raises(CommandError, match="3 harmful and 3 harmless texts are too few"):
        retrain(labelled(tmp_path, PLACES[:3]))
