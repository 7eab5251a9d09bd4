"""Lists as teachers have them. The samples are made up."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from classes.lists.reading import read_file, read_text
from classes.lists.readings import UnreadableListError
from tests.commands import mangala

CASES = Path(__file__).parents[1] / "cases" / "class-lists"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def workbook(sheets, hidden=()):
    """Each sheet's rows, by its name."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(at, 0, row)
            if name in hidden:
                sheet.hide()
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(rows_xml):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    table = f'<table:table table:name="Sayfa1">{rows_xml}</table:table>'
    content = f"<office:document-content>{table}</office:document-content>"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )


def listed(readings):
    (reading,) = readings
    return [" | ".join(filter(None, (p.name, p.number, p.class_name))) for p in reading.pupils]


def skipped(readings):
    (reading,) = readings
    return [(row.line, row.text, row.reason) for row in reading.skipped]


@pytest.mark.parametrize("sample", EXPECTED)
def test_command_prints_each_sample(sample):
    done = mangala("class_list", CASES / sample)
    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line) for line in done.stdout.splitlines()] == EXPECTED[sample]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "can't be opened"), (b"", "No pupil"), (b"Ali;Kaya\nCan;Demir", "surname")],
)
def test_command_refuses_in_one_sentence(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "list.csv").write_bytes(content)
    done = mangala("class_list", tmp_path / "list.csv")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_every_other_row_of_e_okul_is_explained():
    rows = skipped(read_file((CASES / "e-okul.xls").read_bytes()))
    assert [line for line, _text, _reason in rows] == [1, 2, 3, 4, 12, 14, 15, 16, 17, 24, 26]
    assert rows[1] == (2, "Sınıf Öğretmeni:", "This is a title or a note.")
    assert rows[3] == (4, "Öğrenci No Adı Soyadı", "These are column headings.")
    assert rows[4] == (12, "Öğrenci Sayısı :", "This is a total.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("separator", ["\t", ";", ","])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_text_is_read_however_it_was_saved(encoding, separator, line_end):
    text = (CASES / "turkish-excel.csv").read_text(encoding="cp1254")
    data = text.replace(";", separator).replace("\n", line_end).encode(encoding)
    expected = [f"{pupil['name']} | {pupil['number']}" for pupil in EXPECTED["turkish-excel.csv"]]
    assert listed(read_file(data)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Okul No;Adı Soyadı\n785;IŞIL KAYA\n12;İSMAİL CAN",
        "Satranç, mangala ve dama\n\nSoyadı;Numara;Adı\nKAYA;785;Işıl\n;;\nCAN;12;İsmail",
        "Numara,Soyadı Adı\n785,KAYA IŞIL\n12,CAN İSMAİL",
        'Name,Number\n"Kaya, Işıl",785.0\n"Can, İsmail",12.00',
        "sep=;\nNo;Ad Soyad;Puan\n785,0;Işıl KAYA;1,5\n12,0;ismail can;2,5",
        "No\tÖğrenci No\tÖğrenci Adı\tVeli Adı\n1\t785\tIşıl Kaya\tAli Kaya\n2\t12\tİsmail Can",
        "No;Adı Soyadı;;Cinsiyeti\n785;Işıl;Kaya;Kız\n12;İsmail;Can;Erkek",
        "No;Çocuk;Veli Adı\n785;Işıl Kaya;Ali Kaya\n12;İsmail Can;Su Can",
        "Öğrenci;;Veli;\nNo;Ad Soyad;Ad Soyad;Tel\n785;Işıl Kaya;Ali Kaya\n12;İsmail Can;Su Can",
        'Ad Soyad;No\n"Işıl Kaya;785\nİsmail Can;12',
        "Ad Soyad;No\nIşıl Kaya;785\nAd Soyad;No\nİsmail Can;12\nToplam;2\nAyşe Demir",
        "Name,Number\nIşıl Kaya ✅,7.85E+02\nİsmail Can,'12",
        "Işıl Kaya,785\nİsmail Can,12",
        "Papatyalar\n785\tIşıl Kaya\n12\tİsmail Can",
        "1;785;Işıl Kaya;Kız;2016\n2;12;İsmail Can;Erkek;2017",
        "KAYA;Işıl;785\nCAN;İsmail;12",
        "1. 785 Işıl Kaya\n2. 12 İsmail Can",
        "785 - Işıl Kaya\n12 - İsmail Can",
        "Işıl Kaya 785\nİsmail Can 12",
        "S.No Öğrenci No Adı Soyadı Cinsiyeti\n1 785 IŞIL KAYA Kız\n2 12 İSMAİL CAN Erkek",
    ],
)
def test_names_and_numbers_are_found_in_any_layout(text):
    assert listed(read_text(text)) == ["Işıl Kaya | 785", "İsmail Can | 12"]


@pytest.mark.parametrize(
    "text",
    [
        "1) Işıl Kaya\n2) Veli Can\n3) M. Ali Er",
        "1 Işıl Kaya\n2 Veli Can\n3 M. Ali Er",
        "Öğrenciler\n• Işıl Kaya\n• Veli Can\n\n• M. Ali Er (yeni)\nToplam: 3",
        "No;Ad;Soyad\n1;Işıl;Kaya\n2;Veli;Can\n3;M. Ali;Er\n4;;\n5;;",
        "3;Işıl Kaya\n1;Veli Can\n2;M. Ali Er",
        "Mangala Kulübü\nIşıl Kaya\nVeli Can\nM. Ali Er",
        "Işıl Kaya, Veli Can, M. Ali Er",
        "\ufeffIşıl\xa0Kaya\u200b\n Veli  Can \nM. Ali Er,",
    ],
)
def test_counting_the_lines_gives_no_school_numbers(text):
    assert listed(read_text(text)) == ["Işıl Kaya", "Veli Can", "M. Ali Er"]


def test_foreign_names_keep_their_spelling():
    text = "WILLIAM SMITH\nAnna van Dijk\nSean O'Brien-McKay"
    assert listed(read_text(text)) == ["William Smith", "Anna van Dijk", "Sean O'Brien-McKay"]


@pytest.mark.parametrize(
    "text",
    [
        "10. Sınıf / I Şubesi\nAli Er\nCan Su\n10. SINIF / İ ŞUBESİ\nEce Ak\nNur Öz",
        "10/I Listesi\nNo;İsim;Not\n1;Ali Er\n2;Can Su\n10/İ Listesi;;yeni\n1;Ece Ak\n2;Nur Öz",
        "10-I\nAli Er\nCan Su\n\n10i\nEce Ak\nNur Öz",
        "Sınıfı;Adı Soyadı\n10 I;Ali Er\n10-ı;Can Su\n10İ;Ece Ak\n10/i;Nur Öz",
        "Sınıfı;Adı Soyadı\n10/I;Ali Er\n;Can Su\n10/İ;Ece Ak\n;Nur Öz",
        "Şube;Sınıf;İsim\nI;10;Ali Er\nI;10;Can Su\nİ;10;Ece Ak\nİ;10;Nur Öz",
        "10/I;Ali Er\n10/I;Can Su\n10/İ;Ece Ak\n10/İ;Nur Öz",
        "Ali Er 10/I\nCan Su 10/I\nEce Ak 10/İ\nNur Öz 10/İ",
        "Sınıf:;10/I\nNo;İsim\n1;Ali Er\n2;Can Su\nSınıf:;10/İ\nNo;İsim\n1;Ece Ak\n2;Nur Öz",
    ],
)
def test_class_comes_from_a_title_or_a_column(text):
    expected = ["Ali Er | 10/I", "Can Su | 10/I", "Ece Ak | 10/İ", "Nur Öz | 10/İ"]
    assert listed(read_text(text)) == expected


def test_sheets_are_classes_unless_hidden_or_something_else():
    sheets = {
        "4-A": {3: ["", "Okul No", "Adı Soyadı"], 4: ["", 785.0, "Işıl Kaya"]},
        "4B": [["Can Su"]],
        "Veliler": [["Ayşe Kaya"]],
        "4C": [["Ece Ak"]],
        "Boş": [],
    }
    readings = read_file(workbook(sheets, hidden=["4C"]))
    assert listed(readings) == ["Işıl Kaya | 785 | 4/A", "Can Su | 4/B"]
    assert [row[:2] for row in skipped(readings)] == [(4, "Okul No Adı Soyadı"), (1, "Veliler")]


def test_ods_is_read():
    cell = (
        '<table:table-cell office:value-type="string"><text:p>IŞIL ER</text:p></table:table-cell>'
    )
    assert listed(read_file(ods(f"<table:table-row>{cell}</table:table-row>"))) == ["Işıl Er"]


def test_two_bare_columns_of_names_are_asked_about():
    readings = read_text("Kaya;Deniz\nCan;Yılmaz")
    assert {reading.meaning: reading.pupils[0].name for reading in readings} == {
        "The first name comes before the surname.": "Kaya Deniz",
        "The surname comes before the first name.": "Deniz Kaya",
    }


def test_two_bare_columns_of_numbers_are_asked_about():
    readings = read_text("785;Ali Er;90\n12;Can Su;75")
    assert [reading.pupils[0].number for reading in readings] == ["785", "90"]
    assert "785" in readings[0].meaning


@pytest.mark.parametrize(
    "text", ["Ali Er;Ayşe Er\nCan Su;Nur Su", "No;İsim;No;İsim\n1;Ali Er;2;Can Su"]
)
def test_second_column_of_whole_names_is_neither_shown_nor_dropped(text):
    with pytest.raises(UnreadableListError, match="several columns of names"):
        read_text(text)


def test_skipped_rows_say_why():
    rows = ["No;İsim", "7;Ali Er", "7;ALİ ER", "8;Ali Er", "9;", "30;=A1+B1", f"41;{'a' * 61}"]
    readings = read_text("\n".join(rows))
    assert listed(readings) == ["Ali Er | 7", "Ali Er | 8"]
    assert [(line, reason) for line, _text, reason in skipped(readings)][1:] == [
        (3, "This repeats line 2. Give namesakes a school number each."),
        (5, "There is no name in this row."),
        (6, "This doesn't look like a name."),
        (7, "A name has 2 to 60 characters."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "T.C. Kimlik No;Adı Soyadı;Cinsiyeti;Doğum Tarihi;Veli Adı Soyadı;Telefon\n"
        + "12345678901;Ali Er;Erkek;03.04.2016;Hatice Er;5321112233\n" * 2
        + "12345678902;;Kız;03.04.2016;Hatice Su;0532 111 22 33",
        "Numara;İsim;Sınıf\n12345678901;Ali Er;03.04.2016\n5321112233;123 456 789 01",
        "12345678901;Ali Er;Erkek;03.04.2016;5321112233\n12345678902;;Kız;03.04.2016;5321112234",
        "12345678901 Ali Er Erkek 03.04.2016\nVeli: Hatice Er 0532 111 22 33",
        "Ali Er (annesi Hatice, 0532 111 22 33)\nAli Er - Hatice Er",
        "Sınıf annesi;Hatice Er;5321112233\nListe 12345678901\nİsim;Yaş\nAli Er;9",
    ],
)
def test_nothing_private_is_returned(text):
    readings = read_text(text)
    assert listed(readings) == ["Ali Er"]
    for private in ("123", "456", "Erkek", "Kız", "2016", "Hatice", "532"):
        assert private not in repr(readings)
