import io

import pytest
from django.core.management import call_command

# Made up for these tests, in JMdict's format.
JMDICT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [
<!ENTITY n "noun (common) (futsuumeishi)">
<!ENTITY exp "expressions (phrases, clauses, etc.)">
<!ENTITY vulg "vulgar expression or word">
<!ENTITY X "rude or X-rated term (not displayed in educational software)">
<!ENTITY derog "derogatory">
]>
<JMdict>
<entry><ent_seq>1</ent_seq><k_ele><keb>恐竜</keb><ke_pri>ichi1</ke_pri></k_ele><r_ele><reb>きょうりゅう</reb></r_ele>
<sense><pos>&n;</pos><gloss>dinosaur</gloss></sense><sense><gloss xml:lang="ger">Saurier</gloss></sense></entry>
<entry><ent_seq>2</ent_seq><k_ele><keb>狸</keb></k_ele><r_ele><reb>たぬき</reb></r_ele>
<sense><pos>&n;</pos><gloss>raccoon dog</gloss></sense>
<sense><misc>&derog;</misc><gloss>insult</gloss></sense><sense><misc>&X;</misc><gloss>unprintable</gloss></sense>
<sense><gloss>noodles with batter</gloss></sense></entry>
<entry><ent_seq>3</ent_seq><k_ele><keb>河童</keb></k_ele><r_ele><reb>かっぱ</reb></r_ele>
<sense><pos>&n;</pos><misc>&vulg;</misc><gloss>swearword</gloss></sense></entry>
<entry><ent_seq>4</ent_seq><k_ele><keb>腹が立つ</keb></k_ele><r_ele><reb>はらがたつ</reb></r_ele>
<sense><pos>&exp;</pos><gloss>to get angry</gloss></sense></entry>
<entry><ent_seq>5</ent_seq><k_ele><keb>今日は</keb></k_ele><r_ele><reb>こんにちは</reb></r_ele>
<sense><pos>&exp;</pos><gloss>hello</gloss></sense></entry>
<entry><ent_seq>6</ent_seq><k_ele><keb>猫</keb></k_ele><r_ele><reb>ねこ</reb></r_ele>
<sense><pos>&n;</pos><gloss>cat</gloss><gloss>feline</gloss></sense></entry>
</JMdict>
"""


@pytest.fixture
def import_jmdict(db, tmp_path):
    """Imports the made-up dictionary, after `change` has had its way with the bytes."""

    def import_jmdict(change=bytes):
        path, output = tmp_path / "JMdict_e", io.StringIO()
        path.write_bytes(change(JMDICT.encode()))
        call_command("import_jmdict", path, stdout=output)
        return output.getvalue()

    return import_jmdict
