"""Choosing rules: the picker that other features put on their pages, and a player's own sets."""

from spadille.site.frame.site import Site
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets import pages
from spadille.site.rule_sets.own_sets import MAX_SETS, RuleSets
from spadille.site.rule_sets.pages import summary_for

__all__ = ["install", "match_form", "summary_for"]


def install(site: Site) -> None:
    site.add(RuleSets(site.host.database))
    site.routes += pages.routes
    site.templates.share(match_form=match_form, max_sets=MAX_SETS)
