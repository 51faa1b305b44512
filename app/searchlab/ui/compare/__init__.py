"""The Compare tab: experiments on the search algorithms, and tournaments of bots."""
