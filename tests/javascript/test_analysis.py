"""The analysis board's moves: how they are read from text, and how its lines grow."""

from itertools import groupby

import pytest

from bots.analysis.lines import Line
from games.rules.mangala import MANGALA
from games.rules.position_text import BadPositionError, read_position, write_position
from tests.bots.positions import random_game
from tests.javascript import node

# Blue 4 and again 6; red 5; blue 2; red 3 and again 1; blue 2.
GAME = "4652312"
SPELLINGS = [
    "4652312",
    " 4 6 5 2 3 1 2 ",
    "4,6,5,2,3,1,2",
    "4-6-5-2-3-1-2",
    "4.6.5.2.3.1.2",
    "\ufeff4\r\n6\r\n5\r\n2\r\n3\r\n1\r\n2\r\n",
    "4+6, 5, 2, 3+1, 2",
    "4(6) 5 2 3(1) 2",
    "4→6 → 5 → 2 → 3→1 → 2",
    "４６５２３１２",
    '["4", "6", "5", "2", "3", "1", "2"]',
    "1.46 5 2.2 31 3.2",
    "1. 4 6 1... 5 2. 2 2... 3 1 3. 2",
    "No\tAli\tAyşe\n1\t4 6\t5\n2\t2\t3 1\n3\t2",
    "no;blue;red\n1;46;5\n2;2;31\n3;2;",
    "Ali: 4, 6\nAyşe: 5\nAli: 2\nAyşe: 3, 1\nAli: 2",
    "A4 A6 B5 A2 B3 B1 A2",
    "P1: 4 6\nP2: 5\nP1: 2\nP2: 3 1\nP1: 2",
    "1. oyuncu 4 6, 2. oyuncu 5, 1. oyuncu 2, 2. oyuncu 3 1, 1. oyuncu 2",
    "1. hamle: 4, 6\n2. hamle: 5\n3. hamle: 2\n4. hamle: 3, 1\n5. hamle: 2",
    "Move 1: pit 4, pit 6, pit 5. Move 2: pit 2, pit 3, pit 1. Move 3: pit 2",
    "4* 6! 5?! {a slip, 3 was better} 2 (takes 2) 3 1 2 1-0",
    "Ali - Ayşe, 12.03.2026 14:30\n4 6 5 2 3 1 2\nSonuç: 26-22",
    "4 6 5 2 3 1 2 (26-22)",
    "dört altı beş İki üç bir iki",
    "Four, six, five, two, three, one, two",
    "DÖRT ALTI BEŞ İKİ ÜÇ BİR İKİ",
    "dördüncü kuyu, altıncı, beşinci, ikinci, üçüncü, birinci, ikinci",
    "1. tur: 4 6 5\n2. tur: 2 3 1\n3. tur: 2",
    "Tur 1: 4 6 5. Tur 2: 2 3 1. Tur 3: 2.",
    "1. set: 4 6 5 2 3 1 2",
    "Game 1\n4 6 5 2 3 1 2",
    "Game: 4652312",
    "Masa: 3, Tur: 2\n4 6 5 2 3 1 2",
    "4. sınıf turnuvası, 3. masa\n4/B Ali - Ayşe (5-A)\n4 6 5 2 3 1 2",
    "12 Mart 2026\n4 6 5 2 3 1 2\nAli 26 - Ayşe 22",
    "March 12, 2026\n4652312",
    "[12.03.26 14:05:33] 4 6 5 2 3 1 2",
    "Ali: 4+6 2 2\nAyşe: 5 3+1",
    "d f E b C A b",
    "4 6 11 2 9 7 2",
]


def spellings_of(moves):
    """A whole game has runs of moves that look like numbering, a score or a date."""
    sides = [position.side for position in Line.of(MANGALA.start(0), moves).path]
    turns = [
        [move for move, _ in turn]
        for _, turn in groupby(zip(moves, sides, strict=False), key=lambda played: played[1])
    ]
    rounds = [turns[first : first + 2] for first in range(0, len(turns), 2)]

    def numbered(form, items):
        return [form.format(number, item) for number, item in enumerate(items, start=1)]

    def joined(groups, within):
        return [within.join(group) for group in groups]

    return [
        *(between.join(moves) for between in ("", " ", "-", " - ", "/", ". ", ":", "\n")),
        *(between.join(joined(turns, "")) for between in (" ", ", ", "-", " - ", "\n")),
        "; ".join(moves) + ".",
        "\n".join(numbered("{}) {}", joined([joined(each, "") for each in rounds], "-"))),
        f"Ali: {' '.join(joined(turns[::2], '+'))}\nEce: {' '.join(joined(turns[1::2], ''))}",
        "\n".join(numbered("{}. tur: {}", joined([joined(each, " ") for each in rounds], " "))),
        " ".join(joined(turns, "-")),
        " ".join(joined(turns, "+")),
        "\n".join(joined(turns, " ")),
        ", ".join(f"{move}. kuyu" for move in moves),
        "\n".join(numbered("{}. {}", moves)),
        "\n".join(numbered("{}. {}. kuyu", moves)),
        "\n".join(numbered("{}- {}", joined(turns, ","))),
        "  ".join(numbered("{}. {}", joined([joined(each, "") for each in rounds], " "))),
        "\n".join(numbered("{}) {}", joined([joined(each, ",") for each in rounds], " - "))),
        "\n".join(numbered("{}\t{}", joined([joined(each, " ") for each in rounds], "\t"))),
        " ".join(str(int(move) + 6 * side) for move, side in zip(moves, sides, strict=False)),
    ]


def read(*texts):
    return node.run(
        "analysis/spelling.js",
        """async ({ readMoves }, texts, beside) => {
          const { start } = await import(beside("mangala/rules.js"));
          return texts.map((text) => readMoves(start(0), text));
        }""",
        texts,
    )


def test_every_ordinary_spelling_gives_the_same_game():
    found = dict(zip(SPELLINGS, read(*SPELLINGS), strict=True))
    right = {"moves": GAME, "fault": None}
    assert {text: game for text, game in found.items() if game != right} == {}


def test_whole_games_are_read_in_each_of_them():
    games = {text: moves for moves in map(random_game, range(200)) for text in spellings_of(moves)}
    found = zip(games.items(), read(*games), strict=True)
    assert [text for (text, moves), game in found if game != {"moves": moves, "fault": None}] == []


def test_what_a_move_captured_is_no_move():
    texts = ("5 2 1 4+2 6+6 2", "5 2 1 4 +2 6 (+6) 2", "5 2 1 4x2 6x6 2", "5 2 1 4 6 (6 taş) 2")
    assert [game["moves"] for game in read(*texts)] == ["521462"] * 4


def test_a_move_that_cannot_be_played_is_found_in_the_text():
    expected = {
        "1. 5 2  2. 1 4  3. 6 3 2": ("52146", "empty", 21),
        "Ali: 4 6 2 2\nEce: 5": ("4652", "out_of_turn", 11),
        "5 2 9 4": ("52", "no_pit", 4),
        "5 2 0 4": ("52", "no_pit", 4),
        "21341664363 5": ("21341664363", "over", 12),
    }
    found = [(g["moves"], g["fault"]["why"], g["fault"]["from"]) for g in read(*expected)]
    assert found == list(expected.values())
    assert read("", "no moves here") == [{"moves": "", "fault": None}] * 2


def test_the_longest_text_is_read_at_once():
    slowest_ms = node.run(
        "analysis/spelling.js",
        """async ({ readMoves, LONGEST_TEXT }, parts, beside) => {
          const { start } = await import(beside("mangala/rules.js"));
          return Math.max(...parts.map((part) => {
            const before = process.cpuUsage();
            readMoves(start(0), part.repeat(LONGEST_TEXT / part.length));
            return process.cpuUsage(before).user / 1000;
          }));
        }""",
        ["1", "1.", "(", "[", "(a", " ", "\n", "1 ", "{", "1+"],
    )
    assert slowest_ms < 1000


def test_lines_branch_rejoin_and_come_back_from_their_link():
    steps = node.run(
        "analysis/lines.js",
        """async ({ Lines }, _, beside) => {
          const { start } = await import(beside("mangala/rules.js"));
          let lines = new Lines(start(0));
          return [
            () => lines.play("5214"),
            () => (lines.go(2), lines.play("3")),
            () => lines.play("1"),
            () => (lines.go(2), lines.play("1")),
            () => (lines.go(0), lines.play("4")),
            () => lines.show(1, 3),
            () => (lines = Lines.fromQuery(start(0), new URLSearchParams(lines.query.join("&")))),
            () => lines.promote(),
            () => lines.cut(),
            () => lines.cut(),
          ].map((step) => (step(), `${lines.all} ${lines.index} ${lines.ply}`));
        }""",
    )
    assert steps == [
        "5214 0 4",
        "5214,523 1 3",
        "5214,5231 1 4",
        "5214,5231 0 3",
        "5214,5231,4 2 1",
        "5214,5231,4 1 3",
        "5214,5231,4 1 3",
        "5231,5214,4 0 3",
        "5214,4 0 2",
        "5,4 0 1",
    ]


POSITIONS = {
    "4-4-4-4-4-4-0-4-4-4-4-4-4-0-s": None,
    "0-0-1-0-0-0-22-0-0-0-0-1-1-23-n": None,
    "4-4-4-4-4-4-0-4-4-4-4-4-4-0": "form",
    "4-4-4-4-4-4-0-4-4-4-4-4-4-0-s\n": "form",
    "4-4-4-4-4-4-0-4-4-4-4-4-４-0-s": "form",
    "4-4-4-4-4-4-4-4-4-4-4-4-s": "form",
    "4-4-4-4-4-4-1-4-4-4-4-4-4-0-s": "stones",
    "0-0-0-0-0-0-24-4-4-4-4-4-4-0-n": "empty_row",
}


def test_a_position_has_one_text_in_both_languages():
    assert write_position(MANGALA.start(0)) == next(iter(POSITIONS))
    for text, fault in POSITIONS.items():
        if fault:
            with pytest.raises(BadPositionError, match=fault):
                read_position(text)
        else:
            assert write_position(read_position(text)) == text
    in_browser = node.run(
        "mangala/position_text.js",
        """({ readPosition, writePosition }, texts) => texts.map((text) => {
          try { return writePosition(readPosition(text)) } catch (error) { return error.message }
        })""",
        list(POSITIONS),
    )
    assert in_browser == [fault or text for text, fault in POSITIONS.items()]
