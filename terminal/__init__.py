"""The Games tab in a terminal. It knows the site only by its public API."""
