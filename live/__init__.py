"""Sockets, feeds and background loops, with no knowledge of players or games."""
