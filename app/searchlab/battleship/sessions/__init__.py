"""A game as the window holds it: with a history, odds counted in the background, and a review."""
