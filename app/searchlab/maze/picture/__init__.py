"""A picture as a maze: its pixels, the user's painting, and the cells that follow from both."""
