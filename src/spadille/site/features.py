"""Which features a host gets."""

from importlib import import_module

from spadille.site.frame.site import Site

# In the order in which they build on each other, each with what it needs of its host.
FEATURES = {
    "rule_sets": (),
    "table": (),
    "home": (),
    "pad": (),
    "puzzles": (),
    "learn": (),
    "lesson": (),
    "analysis": (),
    "review": (),
    "progress": (),
    "you": (),
    "ratings": (),
    "rivals": ("people",),
    "pairing": ("people",),
    "daily": (),
    "data": (),
}


def install(site: Site) -> None:
    """A feature that is left out is not even imported, so the app starts sooner."""
    for name, needs in FEATURES.items():
        if all(getattr(site.host.has, need) for need in needs):
            import_module(f"spadille.site.{name}").install(site)
