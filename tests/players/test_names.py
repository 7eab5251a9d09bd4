import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from players.names import fold, tidy, validate_name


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
