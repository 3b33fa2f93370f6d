"""All that a player sees, written once. Each folder is a feature, and its `install` is the place to start."""
