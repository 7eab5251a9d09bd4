"""The puzzles' pages, and what their scripts report."""
