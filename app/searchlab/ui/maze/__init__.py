"""The Maze tab."""
