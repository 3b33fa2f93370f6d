"""The compiled parts of thinking. They work on masks and arrays, which worlds.py makes from a view."""
