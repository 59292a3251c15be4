"""Script files, from bytes to the `theater script` command."""

import json
import re
import zipfile
from collections import Counter

import pytest
from virtual_theater.benchmarks.core_scripts import PLAYS, right_speakers
from virtual_theater.cli.main import main
from virtual_theater.errors import TheaterError
from virtual_theater.storyboards.scripts import fountain, writing
from virtual_theater.storyboards.scripts.importing import read
from virtual_theater.storyboards.text import read_text

pytestmark = pytest.mark.once

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def docx(path, body, **parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACE}>{xml}</w:{name}>")
    return path


def run(text, setting=""):
    return f"<w:r><w:rPr>{setting and f'<w:{setting}/>'}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def summary(path):
    return [(s.role, s.text, *(insert.text for insert in s.inserts)) for s in read(path).script.speeches]


def test_word_with_bold_names_italic_directions_and_tracked_changes(tmp_path):
    changes = f"<w:del><w:r><w:delText>Go.</w:delText></w:r></w:del><w:ins>{run('Stay.')}</w:ins>"
    body = (
        paragraph(run("The Teapot"), style="T")
        + paragraph(run("A", "b"), run("nn ", "b"), run("Hello, "), run("dear", "i"), run(" Ben."))
        + paragraph(run("Ben wonders what to say!", "i"))
        + paragraph(run("Ben", "b"), run(" "), run("very softly", "i"), run(" Shall I go?"))
        + paragraph(run("Ann", "b"), run(" "), changes, '<w:r><w:commentReference w:id="0"/></w:r>')
        + paragraph(run("Ben", "b"), "<w:r><w:tab/></w:r>", run("I shall."))
    )
    styles = '<w:style w:styleId="T"><w:name w:val="Title"/></w:style>'
    path = docx(
        tmp_path / "a.docx", body, styles=styles, comments=f'<w:comment w:id="0">{paragraph(run("Louder"))}</w:comment>'
    )
    assert summary(path) == [
        ("ann", "Hello, dear Ben."),
        ("ben", "Shall I go?", "very softly"),
        ("ann", "Stay.", "Note: Louder"),
        ("ben", "I shall."),
    ]
    assert read(path).title == "The Teapot"
    assert "\n\nBen wonders what to say!\n\n" in read(path).text


def test_word_table(tmp_path):
    rows = [
        ("Character", "Lines"),
        ("Ann", "Hello."),
        ("", "(Ben sits)"),
        ("Ben:", "Good day."),
        ("Ann", "Tea?"),
        ("Cook", "No."),
    ]
    cells = ("".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in row) for row in rows)
    path = docx(tmp_path / "a.docx", "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>")
    assert summary(path) == [("ann", "Hello."), ("ben", "Good day."), ("ann", "Tea?"), ("cook", "No.")]


def test_word_keeps_a_page_header_as_a_note(tmp_path):
    path = docx(tmp_path / "a.docx", paragraph(run("Ann: Hello.")), header1=paragraph(run("Second draft")))
    assert summary(path) == [("ann", "Hello.", "Note: Second draft")]


def test_word_with_a_script_template(tmp_path):
    styles = "".join(
        f'<w:style w:styleId="{name[0]}"><w:name w:val="{name}"/></w:style>'
        for name in ("Character", "Stage Direction")
    )
    rows = [
        ("C", "Ann"),
        ("", "Hello."),
        ("S", "Is it Ben?"),
        ("C", "Ben (off)"),
        ("", "Yes."),
        ("C", "Ann"),
        ("", "Ben."),
    ]
    path = docx(tmp_path / "a.docx", "".join(paragraph(run(text), style=style) for style, text in rows), styles=styles)
    assert [entry[:2] for entry in summary(path)] == [("ann", "Hello."), ("ben", "Yes."), ("ann", "Ben.")]


def test_final_draft_keeps_notes_and_what_it_does_not_know(tmp_path):
    note = "<ScriptNote><Paragraph><Text>light blue</Text></Paragraph></ScriptNote>"
    rows = [
        ("New Act", "ACT ONE", ""),
        ("Character", "Ann (V.O.)", ""),
        ("Dialogue", "2 * 3 (counts) is 6.", note),
        ("Odd", "Kept.", ""),
    ]
    body = "".join(f'<Paragraph Type="{kind}">{extra}<Text>{text}</Text></Paragraph>' for kind, text, extra in rows)
    (tmp_path / "a.fdx").write_text(f'<?xml version="1.0"?><FinalDraft><Content>{body}</Content></FinalDraft>')
    assert (
        read(tmp_path / "a.fdx").text == "# ACT ONE\n\nANN (V.O.)\n2 \\* 3\n(counts)\nis 6. [[light blue]]\n\nKept.\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    text = "Hélène: Où êtes-vous allé cet été?\r\nRené: À la mer, près de chez ma mère.\r\n" * 3
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert summary(tmp_path / "a.txt")[0] == ("helene", "Où êtes-vous allé cet été?")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7", "is a PDF"),
        (b"{\\rtf1 ANN: Hi}", "Rich Text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or locked Word"),
        (b"PK\x03\x04broken", "damaged"),
        (b"<?xml version='1.0'?><FinalDraft><Content>", "damaged"),
        (b"<?xml version='1.0'?><html/>", "no Final Draft script"),
        (b"", "no dialogue"),
        (b"a" * 10_000_001, "limit of 10 MB"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_one_line(tmp_path, capsys, content, message):
    (tmp_path / "a.docx").write_bytes(content)
    assert main(["script", str(tmp_path / "a.docx"), "--json"]) == 1
    out, error = capsys.readouterr()
    assert not out and message in error and error.count("\n") == 1


def test_a_word_file_that_unpacks_too_far(tmp_path):
    with pytest.raises(TheaterError, match="unpacks to more than"):
        read(docx(tmp_path / "a.docx", " " * 61_000_000))


def test_another_title_than_the_only_one_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("The Teapot\n\nANN: Hello.\n\nBEN: Hamlet?")
    assert read(tmp_path / "a.txt", "teapot").title == "The Teapot"
    with pytest.raises(TheaterError, match="holds one play"):
        read(tmp_path / "a.txt", "Hamlet")


@pytest.mark.parametrize("name", PLAYS)
def test_real_plays(shared_data, name):
    path = shared_data / "plays" / name
    imported = read(path)
    assert right_speakers(path, imported.script) >= 99
    assert fountain.parse(writing.write(imported.script)) == imported.script
    if path.suffix == ".txt":
        source, kept = (
            Counter(re.findall(r"[^\W_]+", text.replace("_", "").casefold()))
            for text in (read_text(path, 1), imported.text)
        )
        # Between two speakers, "and" becomes "&".
        assert set(source - kept) <= {"and", "et"}


def test_final_draft_and_fountain_agree(shared_data):
    one, other = (read(shared_data / f"plays/Brick-and-Steel.{ending}").script for ending in ("fdx", "fountain"))
    assert one.speeches == other.speeches


def test_trifles_from_its_collection(shared_data, capsys):
    assert (
        main(["script", str(shared_data / "plays/glaspell_plays_trifles_10623.txt"), "--title", "trifles", "--json"])
        == 0
    )
    result = json.loads(capsys.readouterr().out)
    assert result["roles"] == ["county_attorney", "mrs_peters", "sheriff", "hale", "mrs_hale"]
    assert len(result["speeches"]) == 149
    assert result["speeches"][0] == {"role": "county_attorney", "text": "This feels good. Come up to the fire, ladies."}
