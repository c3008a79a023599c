"""Grammar patterns by the level at which textbooks commonly teach them. Model-written, and unofficial."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from ahocorasick import Automaton

from analysis.tokens import Analysis
from analysis.words import Word

_PATTERNS = {
    4: """
        ことができ ことがあ ことにし ことにな ようになっ ようになり ようになる ようにし かもしれ はずだ はずです のに
        てしまい てしまっ てしまう でしまい でしまっ ておき ておく ておい てみる てみまし てみたい てあげ てくれ
        てもらい てもらっ なければ なくてもいい ために そうだ そうです ようだ ようです らしい かどうか たら なら
        つもり ところです と思い と思う と思っ ながら やすい にくい すぎる
    """,
    3: """
        について によって によると によれば による により に対して に対する にとって として に比べ に関して に関する
        おかげで せいで うちに たびに とおりに ばかりで ばかりか わけだ わけです わけでは わけが わけには べき
        はもちろん だけでなく に違いない にちがいない ば良かった ばよかった ことから ことはない 一方 最中 ついでに
        かわりに 代わりに さえ こそ っぽい だらけ がち ても不思議 とは限ら というより といっても からといって である
        であっ であり を通して を中心に とともに ふりを ように言 ということ
    """,
    2: """
        において における にわたって にわたる にわたり に基づい に基づく に基づき に応じ に伴い に伴って に伴う に加え
        に際して にあたって に先立ち に沿って に限らず にもかかわらず にかかわらず を問わず をめぐ をはじめ を通じて
        をきっかけに を契機に ものの ものなら どころか どころでは ざるを得 ざるをえ かねない かねる にすぎ に過ぎ
        にほかなら からには 以上は 上で 上に あげく 末に つつ 次第 ずには ないことには っこない ようがない
        にしては にしろ にせよ としても のみならず 反面 おそれが 恐れが に相違ない てならない てたまらない
        かのよう といえば ものだから ことなく ばかりに まい 得ない 得る
    """,
    1: """
        を余儀なく を禁じ得 を皮切りに をもって をよそに を踏まえ をものともせず を経て に至る に至って に至っては
        に即し にたえ に堪え に足る にかたくない に難くない にひきかえ にもまして にして といえども とはいえ
        ともなると ともなれば とあって とあれば といったところ ならでは なくして なしに はおろか もさることながら
        までもない までもなく べからず べからざる べく まじき んがため んばかり がゆえ ゆえに 故に や否や が早いか
        そばから かたわら がてら ごとき ごとく 如く いかんで いかんに きらいがある 極まりない 極まる の極み の至り
        であれ であろうと ずにはおか ずにはすま てやまない ないまでも ながらに すら だに たりとも と相まって
        に越したことはない にほかならない ものを まみれ ずくめ
    """,
}
_AUXILIARIES = {"れる": 4, "られる": 4, "せる": 4, "させる": 4, "ば": 4, "ちゃう": 4, "ず": 3, "しめる": 1}


def pattern_levels(analysis: Analysis, start: int, end: int) -> Iterator[int]:
    """The level of each pattern in a span. A pattern counts only where it begins and ends with a word."""
    for last, (length, level) in _automaton().iter(analysis.text[start:end]):
        stop = start + last + 1
        if _is_boundary(analysis.ends, stop) and _is_boundary(analysis.ends, stop - length):
            yield level


def auxiliary_level(word: Word) -> int | None:
    """The level of grammar that is one word: the passive, the causative, a classical ending."""
    if word.pos[0] not in ("助動詞", "助詞"):
        return None
    return _AUXILIARIES.get(word.lemma) or (2 if word.pos[4].startswith("文語") and word.lemma != "べし" else None)


def _is_boundary(ends: list[int], offset: int) -> bool:
    return offset == 0 or ends[bisect_left(ends, offset)] == offset


@cache
def _automaton() -> Automaton:
    automaton = Automaton()
    for level, patterns in _PATTERNS.items():
        for pattern in patterns.split():
            automaton.add_word(pattern, (len(pattern), level))
    automaton.make_automaton()
    return automaton
