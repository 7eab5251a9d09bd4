"""All that overrides or relies on the internals of Daphne, Twisted, Autobahn and Channels.

tests/live/test_adapter.py checks each assumption, and pyproject.toml's version ranges match.
"""
