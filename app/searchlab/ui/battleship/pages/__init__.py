"""One page for each way to play. Its parts observe the session, each for itself."""
