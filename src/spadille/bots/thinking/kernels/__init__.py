"""The compiled parts of thinking. They work on masks and arrays, and never see a view."""
