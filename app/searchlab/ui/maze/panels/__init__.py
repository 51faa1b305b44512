"""The side panels, of which one shows at a time."""
