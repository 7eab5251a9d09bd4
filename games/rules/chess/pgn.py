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
            TimeControl=_time_control(sheet),
        )
        game.add_line(map(chess.Move.from_uci, sheet.moves))
        return game.accept(_PacedExporter()) + "\n"


def _time_control(sheet: Scoresheet) -> str:
    if sheet.clock_s is None:
        return "-"
    initial_s, increment_s = sheet.clock_s
    return f"1/{initial_s}" if sheet.per_move else f"{initial_s}+{increment_s}"


def _result(sheet: Scoresheet) -> str:
    if sheet.outcome is None:
        return "*"
    if sheet.outcome.winner is None:
        return "1/2-1/2"
    return "1-0" if sheet.outcome.winner == sheet.starter else "0-1"
