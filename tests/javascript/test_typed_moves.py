import pytest

from games.rules.chess.rules import CHESS, position_of
from tests.javascript import node
from tests.typed_moves import TYPED_CASES


@pytest.mark.parametrize(("fen", "typed"), TYPED_CASES)
def test_typed_moves_as_people_type_them(fen, typed):
    position = position_of(fen, 0)
    wanted = {text: meant for meant, texts in typed.items() for text in texts}
    read = node.run(
        "chess/typed.js",
        "({readMove}, [texts, view, legal]) => texts.map((text) => readMove(text, view, legal))",
        [list(wanted), CHESS.view(position), CHESS.legal_moves(position)],
    )
    assert {text: each.get("move") for text, each in zip(wanted, read, strict=True)} == wanted
    assert all(each.get("move") or each["why"] for each in read)
