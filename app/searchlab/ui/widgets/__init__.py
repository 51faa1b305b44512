"""The small kit that every tab is built from."""
