"""Chess. No other part of the site imports python-chess."""
