"""The compiled kernels: the open-hand solver and the sampling of unseen cards."""
