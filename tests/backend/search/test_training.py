import gzip
import json

from django.core.management import call_command

from backend.search.ranking.features import FEATURES
from backend.search.training import is_held_out

PLACES = "青森 秋田 山形 福島 茨城 栃木 群馬 埼玉 千葉 新潟 富山 石川 福井 山梨 長野 岐阜".split()


def test_the_reranker_learns_which_words_only_ask(tmp_path):
    assert any(map(is_held_out, PLACES))
    corpus = [{"id": place, "title": place, "text": f"{place}には大きな湖がある。"} for place in PLACES]
    queries = [{"query": f"{place}にある大きな湖の愛称は", "relevant": [place]} for place in PLACES]
    for name, rows in (("corpus", corpus), ("queries", queries)):
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))

    call_command("train", "reranker", tmp_path, output=tmp_path / "weights.json")

    learnt = json.loads((tmp_path / "weights.json").read_text(encoding="utf-8"))
    assert list(learnt["weights"]) == list(FEATURES)
    assert learnt["weights"]["words: passage"] > 0
    assert learnt["chances"]["愛称"] < 0.3
    assert "湖" not in learnt["chances"]
