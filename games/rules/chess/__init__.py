"""Chess. Nothing outside this package imports python-chess."""
