"""Pairing and ranking, as pure functions of past rounds. Players are numbered from 1, by seed."""
