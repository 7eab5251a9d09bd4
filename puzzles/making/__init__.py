"""Finds and proves puzzles. All but `themes` load numba."""
