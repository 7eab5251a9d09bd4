"""The review of a finished Mangala game. Only `analysis` loads numba."""
