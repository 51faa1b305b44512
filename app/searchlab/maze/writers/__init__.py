"""From a maze or a search to a file: the way back from `builders`."""
