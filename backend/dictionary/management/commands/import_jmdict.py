from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from backend.dictionary.importing import replace_dictionary
from lexicons.jmdict import UnreadableDictionaryError, read_articles


class Command(BaseCommand):
    help = "Loads JMdict for look-up and English queries, in place of any edition loaded before."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="JMdict_e.gz or JMdict.gz from edrdg.org, or the XML inside")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                count = replace_dictionary(tqdm(read_articles(stream), unit=" entries", disable=None))
        except (OSError, UnreadableDictionaryError) as error:
            raise CommandError(f"Cannot import {file}: {error}") from error
        entries = f"{count:,} entr{pluralize(count, 'y,ies')}"
        self.stdout.write(f"Imported {entries}, without vulgar, X-rated and derogatory senses.")
