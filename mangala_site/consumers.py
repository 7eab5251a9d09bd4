from games.consumers import GameConsumer, SearchConsumer


class SiteConsumer(GameConsumer, SearchConsumer):
    """The one socket that every tab opens."""
