from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from huggingface_hub import snapshot_download

from backend.policy.current import current_policy
from backend.policy.models import PictureClassifier
from filters.content import Content
from filters.pictures.classifier import load_classifier, model_folder
from tests.drawings import crossword, picture, scene, skin
from tests.onnx_models import write_colour_classifier, write_resnet

pytestmark = pytest.mark.django_db


@pytest.fixture
def folder(tmp_path):
    write_colour_classifier(tmp_path)
    return tmp_path


def choose(*arguments):
    call_command("picture_classifier", *map(str, arguments))


def screen(pixels):
    return current_policy().screen(Content(pictures=(picture(pixels),)))


def coloured(blue, green, red):
    return np.full((100, 100, 3), (blue, green, red), np.uint8)


def test_the_classifier_decides_in_place_of_the_skin_models(folder):
    choose(folder, "--label", "green")
    pictures = [coloured(0, 255, 0), coloured(0, 150, 130), coloured(0, 0, 255), skin()]
    assert [screen(pixels).verdict for pixels in pictures] == ["block", "review", "allow", "allow"]
    choose("--off")
    assert [screen(pixels).verdict for pixels in pictures] == ["allow", "allow", "allow", "review"]


def test_the_harmful_labels_add_up(folder):
    choose(folder, "--label", "red", "--label", "green")
    assert screen(coloured(0, 200, 200)).verdict == "block"


def test_a_new_threshold_applies_to_a_stored_score(folder):
    choose(folder, "--label", "red", "--block-at", 0.99)
    held = screen(coloured(0, 130, 150))
    PictureClassifier.objects.update(block_at=0.6)
    assert (held.verdict, current_policy().rescreen(Content(), held.findings).verdict) == ("review", "block")


def test_a_classifier_that_has_gone_holds_the_page(folder):
    choose(folder, "--label", "red")
    (folder / "model.onnx").unlink()
    load_classifier.cache_clear()
    assert screen(scene(0)).verdict == "review"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--label", "gren"], "no label 'gren'; it has 'green'"),
        ([], "name the"),
        (["--label=red", "--block-at=9"], "1.0"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(folder, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        choose(folder, *arguments)
    assert not PictureClassifier.objects.exists()


def test_a_damaged_model_is_refused(folder):
    (folder / "model.onnx").write_bytes(b"not a model")
    with pytest.raises(CommandError, match="cannot be used"):
        choose(folder, "--label", "red")


@pytest.mark.hub
def test_a_real_model_blocks_what_it_was_asked_to(tmp_path):
    write_resnet(Path(snapshot_download("microsoft/resnet-50", allow_patterns=["*.json", "*.safetensors"])), tmp_path)
    choose(tmp_path, "--label", "crossword puzzle, crossword")
    assert [screen(pixels).verdict for pixels in (crossword(), scene(0), skin())] == ["block", "allow", "allow"]


@pytest.mark.hub
def test_a_hub_name_brings_its_onnx_file():
    assert (model_folder("Xenova/all-MiniLM-L6-v2") / "onnx/model.onnx").is_file()


@pytest.mark.hub
def test_a_hub_model_without_onnx_weights_is_refused():
    with pytest.raises(CommandError, match=r"holds no model\.onnx"):
        choose("timm/resnet18.a1_in1k", "--label", "any")
