"""Every refusal has its words, and those that a program can get are documented."""

import re

import pytest
from django.utils import translation

from live.refusals import Refusal
from tests.commands import ROOT
from tests.released.surface import source_of

# What only a form, a page or the pages' own socket messages can get. All the rest is public.
ONLY_ON_PAGES = """
    sign_in_first already_signed_in not_a_member name_taken name_ambiguous token_name_taken
    too_many_tokens own_opponent two_clocked_games last_administrator cannot_block cannot_mute
    too_many_guesses name_guessed many_guesses_here many_sign_ins_here many_sign_ups_here
    many_guests_here unknown_rules unknown_time_control others_challenge host_busy not_over_mesh
    nothing_to_review position_in_play bad_line reviews_busy many_reviews many_reviews_here
    many_tried_here not_your_opponent too_many_reports many_reports_here conflict nothing_to_change
    sign_up_off lists_off too_many_codes no_place_left already_entered place_taken not_an_organiser
    cannot_organise last_organiser too_few_entrants too_many_rounds round_open round_has_results
    field_changed schedule_fixed out_of_date result_changed no_draws bad_score nothing_to_print
    nothing_chosen not_for_pupils not_released name_in_use class_archived class_full
    too_many_pupils too_many_classes last_teacher has_classes nobody_to_pair has_a_card
    bad_position wrong_stones empty_row bad_game_name too_many_kept analysis_busy same_moves_kept
    too_much_homework bad_players_name cannot_share wrong_code many_wrong_codes own_device
"""


def test_each_has_a_text_in_both_languages_and_a_code_like_its_name():
    for refusal in Refusal:
        with translation.override("en"):
            english = str(refusal.text)
        with translation.override("tr"):
            assert str(refusal.text) not in ("", english), refusal
        assert refusal.value == refusal.name.lower()


def test_each_is_used():
    used = set(re.findall(r"Refusal\.([A-Z_]+)", source_of(ROOT)))
    assert {refusal.name for refusal in Refusal} == used


def test_public_ones_are_documented():
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "protocol.md").read_text()))
    assert set(Refusal) - documented == set(ONLY_ON_PAGES.split())


@pytest.mark.parametrize(
    ("path", "pattern", "its_own"),
    [
        (
            "static/js/site/refusals.js",
            r"(\w+): gettext",
            {"disconnected", "ended_first", "no_answer"},
        ),
        ("terminal/words.py", r"(?s)def refusal_text.*", {"disconnected"}),
    ],
)
def test_clients_word_only_codes_that_exist(path, pattern, its_own):
    found = re.findall(pattern, (ROOT / path).read_text())
    codes = found if path.endswith(".js") else re.findall(r'"(\w+)": _', found[0])
    assert set(codes) - set(Refusal) == its_own
