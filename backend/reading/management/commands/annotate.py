from typing import Any

from backend.dictionary.editions import current_edition
from backend.row_command import RowCommand, text_in
from lexicons.dictionary.meanings import interpret
from lexicons.difficulty import assess
from lexicons.jlpt.levels import level_name


class Command(RowCommand):
    help = 'Prints the furigana, difficulty and estimated JLPT level of each row\'s "text". Stores nothing.'

    def answer(self, row: dict[str, Any]) -> dict[str, Any]:
        text = interpret(text_in(row, "text"), current_edition())
        difficulty, level = assess(text.analysis)
        return {
            "ruby": text.ruby,
            "difficulty": difficulty,
            "level": level_name(level),
        }
