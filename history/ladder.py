"""How far a player has come against the bots of one game."""

from dataclasses import dataclass

from bots.levels import LEVELS_OF
from history.models import Record
from players.models import BotLevel, BotProfile

# They never lose.
UNBEATABLE = {("mangala.1", BotLevel.PERFECT), ("ttt.1", BotLevel.HARD)}


@dataclass(frozen=True)
class Rung:
    rules_key: str
    bot: BotProfile
    record: Record

    @property
    def unbeatable(self) -> bool:
        return (self.rules_key, self.bot.level) in UNBEATABLE

    @property
    def climbed(self) -> bool:
        return has_climbed(self.rules_key, self.bot.level, self.record.won, self.record.drawn)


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


def ladders(records: list[Record]) -> dict[str, Ladder]:
    """By game, from a player's records against bots."""
    met = {(r.opponent.bot_rules, r.opponent.bot_level): r for r in records if r.opponent}
    bots = BotProfile.objects.in_bulk()
    return {
        key: Ladder(key, [Rung(key, bots[each], met.get((key, each), Record())) for each in levels])
        for key, levels in LEVELS_OF.items()
    }
