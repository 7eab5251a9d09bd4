"""The analysis board: the values of a position, the opening explorer, and kept games."""
