import re

import pytest
from django.utils import translation

from games.rules.mangala import MANGALA
from tutorial import topics
from tutorial.lessons import LESSONS, RULE_LESSONS

ORDER = ["board", "sowing", "extra-turn", "even-pit", "empty-pit", "ending", "clock"]


def played(example):
    return MANGALA.play(example.position, str(example.pit))


def kinds(example):
    return [(effect.view()["type"], effect.seat) for effect in played(example).effects[1:]]


def test_rules_come_in_order_and_all_but_the_clock_have_a_lesson():
    assert [topic.slug for topic in topics.TOPICS] == ORDER
    assert [lesson.topic.slug for lesson in RULE_LESSONS] == ORDER[:6]
    assert LESSONS[:6] == RULE_LESSONS
    assert len({lesson.topic.slug for lesson in LESSONS}) == len(LESSONS)


@pytest.mark.parametrize(("language", "word"), [("en", "stone"), ("tr", "taş")])
def test_each_rule_has_at_most_three_sentences(language, word):
    with translation.override(language):
        texts = [str(topic.text) for topic in topics.TOPICS]
    assert word in texts[0]
    for text in texts:
        assert 1 <= len(re.findall(r"[.!?](?:\s|$)", text)) <= 3, text


def test_every_prepared_board_has_48_stones():
    examples = [example for topic in topics.TOPICS for example in topic.examples]
    steps = [step for lesson in LESSONS for step in lesson.steps]
    assert {sum(each.position.board) for each in examples + steps} == {48}


def test_each_example_shows_its_own_rule_and_no_other():
    assert [[kinds(example) for example in topic.examples] for topic in topics.TOPICS] == [
        [[]],
        [[], [], []],
        [[("extra_turn", 0)]],
        [[("even_capture", 0)]],
        [[("empty_capture", 0)]],
        [[("swept", 0)], [("even_capture", 0), ("swept", 1)]],
        [[]],
    ]


def test_sowing_examples_show_the_three_details():
    assert [played(example).effects[0].holes for example in topics.SOWING.examples] == [
        (1, 2, 3, 4),
        (3,),
        (5, 6, 7, 8, 9, 10, 11, 12, 0),
    ]


def test_clock_example_comes_from_the_real_clock():
    assert topics.CLOCK.examples[0].clocks_ms == (300_000, 293_000)
