"""The site: routes, templates and static files."""
