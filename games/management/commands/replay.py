from typing import Any

from games.line_commands import BadLineError, LineCommand, read_position
from games.rules import RULES
from games.rules.mangala import MANGALA
from games.rules.protocol import IllegalMoveError, Json


class Command(LineCommand):
    help = 'Plays {"board", "side", "moves"} from each input line and prints {"board", "side"}.'

    def answer(self, request: Json, options: dict[str, Any]) -> Json:
        # A downloaded history has the other games too, and their moves may look like pits.
        if request.get("rules") in [key for key in RULES if key != MANGALA.key]:
            raise BadLineError("only games of Mangala can be replayed")
        position = read_position(request)
        # Other keys are ignored, unless one of them may be a misspelling of this one.
        moves = request.get("moves", "" if request.keys() <= {"board", "side"} else None)
        if not isinstance(moves, str):
            raise BadLineError('moves must be a string of pits, such as "351"')
        for number, move in enumerate(moves, start=1):
            try:
                position = MANGALA.play(position, move).position
            except IllegalMoveError as error:
                raise BadLineError(f"move {number}: {error}") from None
        return {"board": list(position.board), "side": position.side}
