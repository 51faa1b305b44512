"""Paints a search at one step. Nothing here is a widget, so any thread may use it."""
