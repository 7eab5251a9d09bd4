"""The processes of `mangala serve`: one server, or a supervisor and its workers."""
