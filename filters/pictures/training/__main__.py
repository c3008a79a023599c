from argparse import ArgumentParser
from pathlib import Path

from filters.pictures.skin import SHIPPED
from filters.pictures.training.examples import read_photos, read_skin_pixels
from filters.pictures.training.fitting import train

parser = ArgumentParser(description="Train the skin-colour and texture models, and replace the ones that ship.")
parser.add_argument("data", type=Path, help="a folder with images/manifest.csv and skin-pixels.csv.gz")
data = parser.parse_args().data
SHIPPED.write_text(train(read_photos(data), read_skin_pixels(data)).to_json(), encoding="utf-8")
