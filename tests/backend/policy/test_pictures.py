import cv2
import pytest
from django.core.management import CommandError, call_command

from backend.policy.categories import category_named
from backend.policy.current import current_policy
from backend.policy.models import KnownPicture
from backend.policy.pictures import add_known_picture
from filters.content import Content
from filters.findings import Finding
from tests.drawings import encode, paint, picture, scene, skin

pytestmark = pytest.mark.django_db


def screen(pixels):
    return current_policy().screen(Content(pictures=(picture(pixels),)))


def rescreen(judgement):
    return current_policy().rescreen(Content(), [Finding.from_json(each.to_json()) for each in judgement.findings])


def test_a_library_edit_reaches_a_stored_page_without_a_download():
    stored = screen(scene(1))
    known = add_known_picture(encode(cv2.flip(scene(1), 1)), allow=False, category=category_named("violence"))
    blocked = rescreen(stored)
    assert (stored.verdict, blocked.verdict, blocked.causes[0].category) == ("allow", "block", "violence")
    known.delete()
    assert rescreen(blocked).verdict == "allow"


def test_a_held_picture_is_allowed_from_its_stored_record():
    held = screen(skin())
    add_known_picture(held.findings[0], allow=True)
    assert (held.verdict, rescreen(held).verdict, screen(skin()).verdict) == ("review", "allow", "allow")


def test_a_decision_on_a_copy_replaces_the_earlier_one():
    add_known_picture(encode(scene(1)), allow=False)
    add_known_picture(encode(scene(1), quality=50), allow=True)
    assert KnownPicture.objects.get().allow


def test_the_command_adds_what_it_can_and_names_the_rest(tmp_path):
    for name, data in [("good.jpg", encode(scene(1))), ("blank.jpg", encode(paint())), ("text.jpg", b"text")]:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(CommandError, match=r"blank\.jpg: the picture is blank\n.*text\.jpg: it is not a JPEG"):
        call_command("import_pictures", *sorted(tmp_path.iterdir()), "--category", "violence")
    assert screen(scene(1)).verdict == "block"
