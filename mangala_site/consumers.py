from games.consumers import GameConsumer, SearchConsumer
from leisure.consumers import LeisureConsumer
from series.consumers import SeriesConsumer


class SiteConsumer(LeisureConsumer, SeriesConsumer, GameConsumer, SearchConsumer):
    """The one socket that every tab opens."""
