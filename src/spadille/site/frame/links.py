"""A link as a QR code."""

import segno
from markupsafe import Markup


def qr_code(link: str) -> Markup:
    """Inline SVG. The link is drawn as squares, so none of its text reaches the markup."""
    return Markup(
        segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, svgclass=None, lineclass=None)
    )
