"""The app that needs no server. `export/` writes it, and the rest runs in the browser, under Pyodide."""
