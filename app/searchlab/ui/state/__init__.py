"""What outlasts a launch: the work in progress, and the preferences."""
