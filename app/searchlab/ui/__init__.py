"""The window. Widgets hand Commands to the models, and redraw when the models say so."""
