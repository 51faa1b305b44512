"""Strategies search a maze once, at full speed, and record a Trace to play back."""
