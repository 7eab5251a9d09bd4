"""Reads a class list as teachers have it. Nothing here stores anything."""
