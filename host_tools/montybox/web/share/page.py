"""Put the games, and the page's own art, styles and scripts, into one file."""

import re

from markupsafe import Markup

from montybox.views.data_address import SVG, data_address
from montybox.views.html import render
from montybox.web.game.game_view import game_choices
from montybox.web.server.static_files import FILES
from montybox.web.share.content import SHARED_MODES, SIMULATED_ROUNDS, content_json

STYLES = ("blocks.css", "site.css", "box.css", "game.css")
SCRIPTS = ("dom.js", "box.js", "buttons.js", "rules.js", "dialogs.js", "shared_log.js", "shared.js")
PICTURES = ("car.svg", "goat.svg")
_IMPORT_OR_EXPORT = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def shared_page() -> str:
    pictures = {f"/{name}": data_address(SVG, FILES[name].encode()) for name in PICTURES}
    # Modules cannot be loaded from inside one file, so they become one script.
    script = "\n".join(_IMPORT_OR_EXPORT.sub("", FILES[name]) for name in SCRIPTS)
    # The content holds HTML, and a browser must not take any of that for the end of its <script> element.
    content = content_json(pictures).replace("<", "\\u003c")
    return render(
        "web/share/shared.html",
        games={mode: game for mode, game in game_choices().items() if mode in SHARED_MODES},
        icon=pictures["/goat.svg"],
        style=Markup("\n".join(FILES[name] for name in STYLES)),
        script=Markup(script),
        content=Markup(content),
        simulated=SIMULATED_ROUNDS,
    )
