"""Lists, scores and codes, as people type and paste them."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from live.codes import ALPHABET, new_code, read_code
from players.typed_names import plain_key
from tournaments.forms import ScoreField
from tournaments.names import Named, read_list

NAMES = [Named("Ayşe Işık"), Named("İpek Nur Çelik"), Named("Ali Kaya")]
IN_CLASSES = [
    each._replace(school=s) for each, s in zip(NAMES, ["4/A", "4/B", "10-İ"], strict=True)
]


@pytest.mark.parametrize(
    "text",
    [
        "Ayşe Işık\nİpek Nur Çelik\nAli Kaya",
        "\ufeffAyşe Işık\r\n\r\n  İpek  Nur\xa0Çelik \r\nAli Kaya\u200b\r\n\r\n",
        "Ays\u0327e Işık\rI\u0307pek Nur Çelik\rAli Kaya",
        "AYŞE IŞIK\nİPEK NUR ÇELİK\nALİ KAYA",
        "ayşe ışık\nipek nur çelik\nali kaya",
        "1. Ayşe Işık\n2) İpek Nur Çelik\n3-Ali Kaya",
        "1. Ayşe Işık\n2. İpek Nur Çelik\n3. Ali Kaya\n4.\n5.",
        "1 245 Ayşe Işık\n2 17 İpek Nur Çelik\n3 1033 Ali Kaya",
        "• Ayşe Işık\n- İpek Nur Çelik\n*\tAli Kaya",
        "Ayşe Işık, İpek Nur Çelik, Ali Kaya",
        "Ayşe Işık; İpek Nur Çelik; Ali Kaya;",
        "Ayşe Işık,\nİpek Nur Çelik,\nAli Kaya",
        '"Ayşe Işık"\n"İpek Nur Çelik"\n"Ali Kaya"',
        '\ufeff"Ad Soyad"\n"Ayşe Işık"\n"İpek Nur Çelik"\n"Ali Kaya"',
        "4/A Sınıf Listesi\nAyşe Işık\nİpek Nur Çelik\nAli Kaya",
        "Atatürk İlkokulu\nMANGALA TURNUVASI\n\nAyşe Işık\nİpek Nur Çelik\nAli Kaya",
        "4/A Sınıfı\nAyşe Işık\nİpek Nur Çelik\nAli Kaya",
        "Ad Soyad;Toplam\nAyşe Işık;3\nİpek Nur Çelik;3\nAli Kaya;1\nToplam;7",
        "Players:\nAyşe Işık\nİpek Nur Çelik\nAli Kaya",
        "ADI SOYADI\nAyşe Işık\nİpek Nur Çelik\nAli Kaya",
        "1\t245\tAyşe Işık\n2\t17\tİpek Nur Çelik\n\t\t\n3\t1033\tAli Kaya",
        "Ayşe Işık\t245\nİpek Nur Çelik\t17\nAli Kaya\t12345678901",
        "Last name,First name\nIşık,Ayşe\nÇelik,İpek Nur\nKaya,Ali",
        "sep=;\nSıra;Öğrencinin Adı Soyadı\n1;Ayşe Işık\n2;İpek Nur Çelik\n3;Ali Kaya\n4;\n5;",
        "4. Sınıf / A Şubesi Sınıf Listesi\nS.No\tÖğrenci No\tAdı\tSoyadı\tCinsiyeti\n"
        "1\t245\tAYŞE\tIŞIK\tKız\n2\t17\tİPEK NUR\tÇELİK\tKız\n"
        "S.No\tÖğrenci No\tAdı\tSoyadı\tCinsiyeti\n3\t9\tALİ\tKAYA\tErkek\n"
        "Kız Öğrenci Sayısı : 2\t\tErkek Öğrenci Sayısı : 1",
    ],
)
def test_list_gives_the_same_names_however_it_is_written(text):
    assert read_list(text) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Ayşe Işık\t4/A\nİpek Nur Çelik\t4/B\nAli Kaya\t10-İ",
        "Ayşe Işık, 4/A\nİpek Nur Çelik, 4/B\nAli Kaya, 10-İ",
        "1;Ayşe Işık;245;4/A\n2;İpek Nur Çelik;17;4/B\n3;Ali Kaya;9;10-İ",
        "Sınıfı;Adı;Soyadı\n4/A;Ayşe;Işık\n4/B;İpek Nur;Çelik\n10-İ;Ali;Kaya",
        "No,Full name,Class\n1,Ayşe Işık,4/A\n,,\n2,İpek Nur Çelik,4/B\n3,Ali Kaya,10-İ",
    ],
)
def test_class_is_kept_as_the_school(text):
    assert read_list(text) == IN_CLASSES


@pytest.mark.parametrize(
    "text",
    [
        'Ali Kaya,"Gazi İlkokulu, Of",Minikler',
        "Kategori\tOkulu\tAd Soyad\nMinikler\tGazi İlkokulu, Of\tAli Kaya",
        "Name;School;Class;Age group\nAli Kaya;Gazi İlkokulu, Of;4/A;Minikler",
    ],
)
def test_school_and_category_are_read(text):
    assert read_list(text) == [Named("Ali Kaya", "Gazi İlkokulu, Of", "Minikler")]


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("en", "ALICE SMITH\nian o'neil-king", ["Alice Smith", "Ian O'Neil-King"]),
        ("tr", "ALICE SMITH\nIAN KING", ["Alice Smith", "Ian King"]),
        ("en", "YILDIZ KAYA\nAYŞE AK", ["Yıldız Kaya", "Ayşe Ak"]),
        ("tr", "ipek ak", ["İpek Ak"]),
        ("en", "Ian McKay\nAnna de Wit", ["Ian McKay", "Anna de Wit"]),
        ("tr", "Ayşe IŞIK", ["Ayşe IŞIK"]),
    ],
)
def test_capitals_follow_the_list_s_alphabet(language, text, names):
    with translation.override(language):
        assert [each.name for each in read_list(text)] == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ayşe\tIşık\nAli\tKaya", "Line 1: is “Işık” a surname or a school?"),
        ("Işık, Ayşe\nKaya, Ali", "Line 1: is “Ayşe” a surname or a school?"),
        ("Ayşe Işık\n\nA", "Line 3: “A” can't be used."),
        ("Ayşe Işık\n" + "a" * 61, "Line 2"),
        ("Ayşe Işık\n" + "a" * 200_000, "Line 2"),
        ("Ad;Okul\nAyşe;Gazi\n;Gazi", "Line 3"),
        ("Ali Kaya\n" * 3000, "at most 2,048"),
    ],
    ids=lambda text: text[:20],
)
def test_list_that_could_be_misread_names_its_line(text, said):
    with translation.override("en"):
        with pytest.raises(ValidationError) as raised:
            read_list(text)
        assert said in raised.value.messages[0]


@pytest.mark.parametrize("text", ["", " \n\t\n", ";;\n,", "Ad Soyad", "1\n2"])
def test_list_may_have_no_names(text):
    assert read_list(text) == []


def test_school_on_every_line_is_not_taken_for_a_title():
    assert len(read_list("Ali Kaya - Gazi İlkokulu\nEce Ak - Of Ortaokulu\nCan Öz")) == 3


def test_one_name_has_one_key():
    assert {plain_key(each) for each in ("Ayşe Işık", "AYSE ISIK", "ayşeışık")} == {"ayseisik"}


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        *((each, [3, 1]) for each in ("3-1", " 3 - 1 ", "3:1", "3 1", "3–1", "3/1", "3,0-1,0")),
        *((each, [2.5, 1.5]) for each in ("2½-1½", "2,5 1,5", "2.5–1.5", "2 1/2 - 1 1/2")),
        ("½-1½", [0.5, 1.5]),
        ("", None),
    ],
)
def test_score_is_read(typed, score):
    assert ScoreField(halves=True).clean(typed) == score


@pytest.mark.parametrize("typed", ["3", "3-", "-3-1", "3-1-1", "üç-bir", "2,4-1", "2½-1½", "٣-١"])
def test_odd_count_of_stones_is_refused(typed):
    with pytest.raises(ValidationError):
        ScoreField(halves=False).clean(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "C015U8",
        "c015u8",
        " c01 5u8 ",
        "C01-5U8",
        "COISVB",
        "çöışüb",
        "CoİSuB",
        "https://okul.example/join/C015U8/?from=qr",
    ],
)
def test_code_forgives_case_spaces_and_look_alikes(typed):
    assert read_code(typed) == "C015U8"


def test_every_letter_reads_as_one_that_codes_have_and_those_as_themselves():
    assert set(read_code("abcdefghijklmnopqrstuvwxyzçğıöşü0123456789")) == set(ALPHABET)
    assert read_code(ALPHABET) == ALPHABET
    assert len(code := new_code(6)) == 6
    assert read_code(code) == code
