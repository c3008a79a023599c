from backend.corpus.audience import Audience
from backend.search import candidates
from backend.search.engines.query import EveryPage, Order
from backend.search.generations import active_engine


def test_a_search_stops_judging_newly_blocked_pages_and_keeps_what_it_has_found(publish, block_term, monkeypatch):
    monkeypatch.setattr(candidates, "_LATER_BLOCKS", (2, 2, 2))
    texts = ["海辺を散歩します。", "森でカエンタケを見た。"] * 4
    pages = [publish(text + "あ" * 10 * number) for number, text in enumerate(texts)]
    block_term("カエンタケ")

    def found():
        with active_engine() as engine:
            each = candidates.accepted(engine, EveryPage(), Audience.CHILDREN, list, Order("length"), first=2)
            return [page.id for _, page in each]

    assert found() == [page.id for page in pages[::2]]
    monkeypatch.setattr(candidates, "_MAX_REFUSED", 2)
    assert found() == [pages[0].id, pages[2].id]
