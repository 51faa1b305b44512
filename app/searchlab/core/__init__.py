"""The little that both games share. Nothing here knows about mazes, ships or Qt."""
