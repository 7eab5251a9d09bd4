from games.consumers import GameConsumer, SearchConsumer
from series.consumers import SeriesConsumer


class SiteConsumer(SeriesConsumer, GameConsumer, SearchConsumer):
    """The one socket that every tab opens."""
