"""What a browser needs to install the site, or the app, on a home screen."""

from spadille.game.fields import Json


def manifest(static: str, home: str) -> Json:
    icons = [
        {
            "src": f"{static}/icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    app = {"name": "Spadille", "description": "Two-handed Spades", "start_url": home, "display": "standalone"}
    return app | {"background_color": "#0f2a24", "theme_color": "#0f2a24", "icons": icons}
