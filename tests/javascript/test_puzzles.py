from games.rules.mangala import Position
from puzzles import shipped
from puzzles.making.themes import threat
from tests.javascript import node


def test_every_defence_names_its_threat():
    boards = [each.board for each in shipped.by_rating("defence")]
    # Their pit 6 sows its last stone into our pit 1, and makes 4 there.
    by_hand = [3, 0, 0, 0, 0, 1, 20, 0, 0, 0, 0, 1, 3, 20]
    first, *named = node.run(
        "puzzles/threat.js", "(m, boards) => boards.map(m.threatOn)", [by_hand, *boards]
    )
    assert first == {"pit": 1, "count": 4}
    assert [each["count"] for each in named] == [threat(Position(each, 0)) for each in boards]
    assert all(board[each["pit"] - 1] for board, each in zip(boards, named, strict=True))
