"""The coach: hints, review, counting practice and the score pad."""
