"""How far a player has come against the bots of one game."""

from dataclasses import dataclass

from bots.levels import LEVELS_OF
from games.rules.mangala import MANGALA
from history.models import Record
from history.pages import bot_records
from players.models import BotLevel, BotProfile, Player

# They never lose.
UNBEATABLE = {("mangala.1", BotLevel.PERFECT), ("ttt.1", BotLevel.HARD)}


@dataclass(frozen=True)
class Rung:
    rules_key: str
    bot: BotProfile
    record: Record
    beaten_offline: bool

    @property
    def unbeatable(self) -> bool:
        return (self.rules_key, self.bot.level) in UNBEATABLE

    @property
    def climbed(self) -> bool:
        won = self.record.won + self.beaten_offline
        return has_climbed(self.rules_key, self.bot.level, won, self.record.drawn)


@dataclass(frozen=True)
class Ladder:
    rules_key: str
    rungs: list[Rung]

    @property
    def next(self) -> Rung | None:
        """The one above the highest that was climbed. None at the top."""
        climbed = [place for place, rung in enumerate(self.rungs, start=1) if rung.climbed]
        return next(iter(self.rungs[max(climbed, default=0) :]), None)

    @property
    def climbed(self) -> int:
        return sum(rung.climbed for rung in self.rungs)


def has_climbed(rules_key: str, level: str, won: int, drawn: int) -> bool:
    return won > 0 or (drawn > 0 and (rules_key, level) in UNBEATABLE)


def ladders_of(player: Player | None) -> dict[str, Ladder]:
    """By game."""
    records = bot_records(player) if player else []
    met = {(r.opponent.bot_rules, r.opponent.bot_level): r for r in records if r.opponent}
    levels = player.offline_wins.values_list("level", flat=True).distinct() if player else ()
    offline, bots = {(MANGALA.key, level) for level in levels}, BotProfile.objects.in_bulk()

    def rung(key: str, level: str) -> Rung:
        return Rung(key, bots[level], met.get((key, level), Record()), (key, level) in offline)

    return {key: Ladder(key, [rung(key, each) for each in own]) for key, own in LEVELS_OF.items()}
