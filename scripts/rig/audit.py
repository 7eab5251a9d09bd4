"""Compares what a fault run left in the database with all that its clients were told."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from scripts.rig.crowd import Ledger
from scripts.rig.tabs import Message

RESULTS = {0: "1-0", 1: "0-1", None: "1/2"}


def faults_in(stored: Message, ledger: Ledger, showing: list[tuple[str, Message]]) -> list[str]:
    """`showing` has each client's game, and its last state of it."""
    games = stored["games"]
    return [
        *_in_moves(games, ledger),
        *_in_screens(stored, showing),
        *_in_endings(games, ledger),
        *(
            f"Match {match['id']} {fault}"
            for match in stored["matches"]
            if (fault := _fault_in_match(match, games))
        ),
        *_in_rounds(stored["event"], games, ledger),
        *_in_results(stored["event"], games),
        *_in_entries(stored["ratings"]["entries"], games),
        *_in_ratings(stored["ratings"]),
    ]


def _in_moves(games: dict[str, Message], ledger: Ledger) -> Iterator[str]:
    moves_of = defaultdict(list, {key: game["moves"] for key, game in games.items()})
    for game, ply, move in ledger.acknowledged:
        if moves_of[game][ply : ply + 1] != [move]:
            yield f"Move {ply} of {game} was acknowledged and is not stored"
    if len({(game, ply) for game, ply, _ in ledger.acknowledged}) != len(ledger.acknowledged):
        yield "A move was acknowledged twice"
    for game, moves in ledger.shown:
        if tuple(moves_of[game][: len(moves)]) != moves:
            yield f"A client was shown moves of {game} that are not stored"


def _in_screens(stored: Message, showing: list[tuple[str, Message]]) -> Iterator[str]:
    for game, state in showing:
        if state != stored["games"].get(game) or game in stored["previous"].values():
            yield f"A client does not show the stored state of {game}"


def _in_endings(games: dict[str, Message], ledger: Ledger) -> Iterator[str]:
    for key, game in games.items():
        if (ending := (game["outcome"] or {}).get("ending", "stuck")) != "played_out":
            yield f"{key} was not played out: {ending}, {ledger.ended_in.get(key)}"
    stored = {(key, game["outcome"]["winner"]) for key, game in games.items() if game["outcome"]}
    for key, _ in ledger.winners - stored:
        yield f"A client was shown an ending of {key} that is not stored"


def _fault_in_match(match: Message, games: dict[str, Message]) -> str | None:
    sets = [games[box["game"]] for box in match["boxes"]]
    if match["ending"] != "played_out":
        return f"was not played out: {match['ending'] or 'stuck'}"
    lead, first = 0, sets[0]["starter"]
    for played, game in enumerate(sets, start=1):
        if (game["set"], game["starter"]) != (played, (first + played - 1) % 2):
            return f"has set {game['set']} out of turn"
        lead += {0: 1, 1: -1, None: 0}[game["outcome"]["winner"]]
        left = match["sets"] - played
        if (left == 0 or abs(lead) > left) != (game is sets[-1]):
            return "did not stop just when it was decided"
    return None


def _in_rounds(event: Message, games: dict[str, Message], ledger: Ledger) -> Iterator[str]:
    seated = defaultdict[int, list[int]](list)
    for board in event["boards"]:
        seated[board["round"]] += board["players"]
    if not ledger.rounds_started:
        yield "The organiser never got a round started"
    for round_id in ledger.rounds_started - seated.keys():
        yield f"The start of round {round_id} was acknowledged and is not stored"
    for round_id, players in seated.items():
        if sorted(players) != sorted(event["players"]):
            yield f"Round {round_id} does not seat every entrant once"
    on_boards = {board["game"] for board in event["boards"]}
    for key, game in games.items():
        if game["arranged"] and key not in on_boards:
            yield f"{key} is a tournament's game without a board"


def _in_results(event: Message, games: dict[str, Message]) -> Iterator[str]:
    points = dict.fromkeys(event["players"], 0.0)
    for board in event["boards"]:
        name, game = f"Board {board['number']} of round {board['round']}", games.get(board["game"])
        if not game or not game["outcome"] or _players(game) != board["players"]:
            yield f"{name} has no finished game between its players"
            continue
        winner = game["outcome"]["winner"]
        if board["result"] != RESULTS[winner]:
            yield f"{name} does not have its game's result"
        if board["logged"] != 1:
            yield f"{name} had its result entered {board['logged']} times"
        for seat, player in enumerate(board["players"]):
            points[player] += 0.5 if winner is None else winner == seat
    if list(points.values()) != event["points"]:
        yield "The standings do not add up to the games"


def _players(game: Message) -> list[int]:
    return [seat["player"]["id"] for seat in game["seats"]]


def _in_entries(entries: list[Message], games: dict[str, Message]) -> Iterator[str]:
    """No game of the run is too short to count."""
    rated = [game for game in games.values() if game["rated"] and game["outcome"]]
    due = Counter((game["id"], player) for game in rated for player in _players(game))
    written = Counter((entry["game"], entry["player"]) for entry in entries)
    if not due:
        yield "No rated game was played"
    for game, player in due - written:
        yield f"The rating change of player {player} in {game} is lost"
    for game, player in written - due:
        yield f"Player {player} has a rating change too many in {game}"


def _in_ratings(ratings: Message) -> Iterator[str]:
    """Entries come in the order of time."""
    chains = defaultdict[int, list[Message]](list)
    for entry in ratings["entries"]:
        chains[entry["player"]].append(entry)
    for player, chain in chains.items():
        if any(one["after"] != following["before"] for one, following in pairwise(chain)):
            yield f"A rating change of player {player} does not begin where the last one ended"
    expected = {(player, chain[-1]["after"], len(chain)) for player, chain in chains.items()}
    for player in {each[0] for each in expected ^ {*map(tuple, ratings["accounts"])}}:
        yield f"The rating of player {player} is not where their changes lead"
    if different := ratings["different_when_rebuilt"]:
        yield f"{different} ratings are different when computed again from the games"
