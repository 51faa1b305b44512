"""What opens over the tab, to ask for a choice."""
