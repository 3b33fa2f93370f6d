"""Writing the app into a folder. None of this runs in the browser."""
