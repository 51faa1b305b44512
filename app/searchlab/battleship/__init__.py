"""Battleship: rules, odds, bots and games. Nothing here knows about Qt."""

__all__: list[str] = []
