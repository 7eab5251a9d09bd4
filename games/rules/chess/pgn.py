import chess
import chess.pgn

from games.rules.pacing import let_others_run
from games.rules.protocol import Scoresheet, other


class _PacedExporter(chess.pgn.StringExporter):
    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        super().visit_move(board, move)
        let_others_run()


class Pgn:
    name = "PGN"
    content_type = "application/vnd.chess-pgn"

    def write(self, sheet: Scoresheet) -> str:
        game = chess.pgn.Game()
        game.headers.update(
            Event="Casual game",
            Site=sheet.address,
            Date=sheet.day.strftime("%Y.%m.%d"),
            Round="-",
            White=sheet.names[sheet.starter],
            Black=sheet.names[other(sheet.starter)],
            Result=_result(sheet),
            TimeControl="+".join(map(str, sheet.clock_s)) if sheet.clock_s else "-",
        )
        game.add_line(map(chess.Move.from_uci, sheet.moves))
        return game.accept(_PacedExporter()) + "\n"


def _result(sheet: Scoresheet) -> str:
    if sheet.outcome is None:
        return "*"
    if sheet.outcome.winner is None:
        return "1/2-1/2"
    return "1-0" if sheet.outcome.winner == sheet.starter else "0-1"
