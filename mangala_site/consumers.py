from games.consumers import GameConsumer, SearchConsumer
from leisure.consumers import LeisureConsumer
from mesh.consumers import MeshConsumer
from series.consumers import SeriesConsumer


class SiteConsumer(MeshConsumer, LeisureConsumer, SeriesConsumer, GameConsumer, SearchConsumer):
    """The one socket that every tab opens."""
