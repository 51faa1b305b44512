"""Your own bot: change choose, save the file, and watch it play.

game.rows, game.cols  the size of the board. Rows and columns count from 0.
game.fleet            the lengths of all the ships
game.shots            your shots so far, each (row, col, result): "miss", "hit" or "sunk"
game.open_cells       where you may fire, each (row, col)
game.odds()           the chance of a ship at each cell: odds[row][col]
"""

import random


def choose(game):
    """Return the cell to fire at, as (row, col)."""
    for row, col, result in reversed(game.shots):  # The latest shot first.
        if result == "hit":
            for cell in neighbours(row, col):
                if cell in game.open_cells:
                    return cell
    # No wounded ship is left. Does it help to fire only where (row + col) is even?
    return random.choice(game.open_cells)


def neighbours(row, col):
    return [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
