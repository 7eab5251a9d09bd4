import re
import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from players.names import fold, tidy, typed_plainly, validate_name


@pytest.mark.parametrize(
    "same",
    [
        ["İpek", "ipek", "IPEK", "ıpek", "İPEK", "i\u0307pek", "I\u0307pek", " İpek\u00a0"],
        ["Işık", "ışık", "IŞIK", "işik", unicodedata.normalize("NFD", "Işık")],
        ["Ali Can", "ali  can", "AliCan", "Ａｌｉ\tＣａｎ"],
    ],
)
def test_case_dots_forms_and_spaces_make_no_new_name(same):
    for name in same:
        validate_name(name)
    assert len({fold(name) for name in same}) == 1


@pytest.mark.parametrize(
    "name",
    ["Çağrı", "Botan", "Robot 7", "Ömer_Faruk", "O’Neil", "Zor Oyuncu", "Şen", "Barış", "48 taş"],
)
def test_ordinary_names_are_allowed(name):
    assert validate_name(name) is None


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *[(name, "length") for name in ("", " a ", "x" * 21)],
        *[
            (name, "characters")
            for name in ("<b>Ali</b>", "Bot · Hard", "Вot", "A\u200bli", "A\0li", "=1+1", "guest:1")
        ],
        *[
            (name, "reserved")
            for name in (
                "Guest 6894",
                "MİSAFİR 12",
                "Gue5t_1",
                "G u e s t",
                "Mısafır",
                "Bot",
                "B0t Hard",
                "Zor Bot",
                "KolayBot",
                "bot7",
                "Admin",
                "1Misafir 9691",
                "Mangala Yönetimi",
                "ZorBott",
                "Guesŧ 6894",
                "6ues7 6894",
                "Easy 8ot",
                "rnisafir 12",
                "ModeratorAli",
                "Yönetici",
                "Anonim",
                "You",
            )
        ],
    ],
)
def test_other_names_are_refused_with_the_reason(name, code):
    with pytest.raises(ValidationError) as raised:
        validate_name(name)
    assert raised.value.code == code


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("abIİıiŞşÇçĞğÖöÜü 1._", max_size=20))
def test_key_is_stable_under_case_and_form(name):
    variants = [
        name.upper(),
        name.lower(),
        tidy(name),
        fold(name),
        unicodedata.normalize("NFD", name),
    ]
    assert {fold(variant) for variant in variants} == {fold(name)}


@pytest.mark.parametrize(
    "name", ["Ștefan", "Nguyễn Thị", "Ɓello", "Adébáyọ̀", "Oʻktam", "Gal·la", "Ǧamāl", "Əli"]
)
def test_names_of_other_languages_are_allowed(name):
    assert validate_name(name) is None


def test_every_latin_letter_is_allowed():
    letters = [
        letter
        for letter in map(chr, range(0x20000))
        if letter.isalpha() and unicodedata.name(letter, "").startswith("LATIN ")
    ]
    assert len(letters) > 1200
    for letter in letters:
        validate_name(f"Ka{letter}ya")
        assert fold(fold(letter)) == fold(letter)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Иван", "“И” is not a Latin letter"),
        ("Alі", "“і” is not a Latin letter"),
        ("Ali%", "can't have “%”"),
        ("A\u200bli", "can't have “U+200B”"),
        ("Ax\u0301\u0301\u0301", "can't have “U+0301”"),
        ("_Ali", "not with “_”"),
    ],
)
def test_refusal_names_the_character(name, said):
    with pytest.raises(ValidationError) as raised:
        validate_name(name)
    assert said in raised.value.messages[0]


@pytest.mark.parametrize(
    "name",
    ["ɢᴜᴇꜱᴛ 12", "Ɡuest 1", "Ɑdmin", "Mɩsafɩr", "Ɓot", "Ƅot", "Admǀn", "Guɇșț", "Guəst", "Yᴏu"],
)
def test_rare_letters_do_not_spell_a_reserved_name(name):
    with pytest.raises(ValidationError) as raised:
        validate_name(name)
    assert raised.value.code == "reserved"


@pytest.mark.parametrize(
    ("name", "double"),
    [
        ("Şahin", "Șahin"),
        ("Çağrı", "Çaǧrı"),
        ("Ali", "Aǀi"),
        ("Ege", "Eɡe"),
        ("Ejder", "Ej\u0307der"),
    ],
)
def test_rare_letters_do_not_make_a_double_of_a_member(name, double):
    assert fold(double) == fold(name)


def test_stored_keys_stay_what_they_were():
    for letter in [*filter(str.isalpha, map(chr, range(0xC0, 0x180))), "Ə", "ə"]:
        if letter not in "İıŉ":
            assert fold(letter) == unicodedata.normalize("NFKC", letter).casefold()


def test_pattern_does_not_grow_with_a_text_that_is_too_long_for_any_name():
    assert typed_plainly("a" * 20_000) == typed_plainly("a" * 100)
    assert not re.search(typed_plainly("a" * 65), "a" * 64)
    assert re.fullmatch(typed_plainly("ss" * 20), fold("ß" * 20))
