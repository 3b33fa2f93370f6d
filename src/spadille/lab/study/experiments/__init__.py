"""Each experiment plays out one seed, and notes what happened under names that the claims look up."""
