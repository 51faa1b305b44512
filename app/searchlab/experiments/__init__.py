"""Repeated runs, and the figures that come of them."""
