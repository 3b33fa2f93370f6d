"""Code that runs only under Pyodide: the export's scripts, and what takes Numba's place in the app."""
