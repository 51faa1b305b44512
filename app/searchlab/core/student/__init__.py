"""Runs a student's code in a process of its own, whether it is a search or a bot."""
