"""How fast mazes are made: python -m tests.benchmarks.generators"""

from functools import partial
from statistics import median
from timeit import timeit

from searchlab.maze.generators import GENERATORS, Recipe, generate
from tests.benchmarks.maze import report


def main():
    for method, generator in GENERATORS.items():
        for loops in (0, 0.5) if generator.is_tree else (0,):
            generate(Recipe(method, loops=loops))  # Compiling is not timed.
            recipes = [Recipe(method, 2001, 2001, seed, loops) for seed in range(5)]
            seconds = [timeit(partial(generate, recipe), number=1) for recipe in recipes]
            what = f"2001×2001 {method}, loops {loops} (slowest {max(seconds):.2f}), median"
            report(what, median(seconds), "s", 2)


if __name__ == "__main__":
    main()
