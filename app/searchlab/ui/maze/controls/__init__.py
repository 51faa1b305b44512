"""Turns the mouse and the keys on a canvas into Commands."""
