"""Every change to a tournament. Its lock comes after players' locks and before any game's.

Organisers only write down what should be. `boards.tend` then brings each game into line, one
transaction a board, so a kill at any moment leaves nothing half done.
"""
