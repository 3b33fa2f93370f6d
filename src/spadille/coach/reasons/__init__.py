"""Why a move is good. The search picks the move, and a reason is a few claims that bear on it."""
