"""`python -m searchlab.battleship.odds` writes the opening book anew."""

from searchlab.battleship.odds.book import write_book

if __name__ == "__main__":
    write_book()
