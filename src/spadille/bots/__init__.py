"""The built-in bots. A bot is a function from a view to an action, so it cannot peek."""
