"""Свой бот: измените choose, сохраните файл и смотрите, как он играет.

game.rows, game.cols  размер поля. Строки и столбцы считаются с 0.
game.fleet            длины всех кораблей
game.shots            ваши выстрелы, каждый — (row, col, result): "miss", "hit" или "sunk"
game.open_cells       куда можно стрелять, каждая клетка — (row, col)
game.odds()           вероятность корабля в каждой клетке: odds[row][col]
"""

import random


def choose(game):
    """Верните клетку для выстрела в виде (row, col)."""
    for row, col, result in reversed(game.shots):  # Сначала последний выстрел.
        if result == "hit":
            for cell in neighbours(row, col):
                if cell in game.open_cells:
                    return cell
    # Раненых кораблей нет. А если стрелять только туда, где (row + col) чётно?
    return random.choice(game.open_cells)


def neighbours(row, col):
    return [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
