"""Perfect play: an endgame table, an exact search and an opening book.

A position is two rows as in `bots.rows`, and its value is what the side to move will still gain on
the other, in stones. Only `storage` can be imported without loading numba.
"""
