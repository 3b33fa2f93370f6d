"""What a player's reviews add up to: a grade, habits and trends."""
