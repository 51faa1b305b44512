"""What the Maze tab puts on paper and on slides: the view, a worksheet and its key."""
