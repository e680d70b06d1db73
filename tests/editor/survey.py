"""Records which sentence shows in which scene, and the room of the controls that cannot grow.

python -m tests.editor.survey               # walks every route, and remakes scenes.json and rooms.json
python -m tests.editor.survey ROUTE...      # adds what these routes show, and drops keys that have gone
python -m tests.editor.survey --share       # prints for what share of the sentences a picture is recorded
python -m tests.editor.survey --try 200     # takes that many of the recorded pictures in German, and names the failures
"""

import json
import random
import sys
from collections import Counter, defaultdict

from loomwire_editor.translator.places.index import INDEX, MessageForm, recorded_scenes
from loomwire_editor.translator.places.protocol import PictureRequest
from loomwire_editor.window.scenes.__main__ import studio_apart
from loomwire_i18n.catalog import entries
from loomwire_i18n.text import REASONS, RETIRED
from loomwire_i18n.translating.messages import messages_in

# By a folder or a file of the source that uses a sentence. The first that fits wins.
TERMINAL = {"cli", "service", "preflight.py", "launch.py", "worker.py"}
FORMS = {
    MessageForm.PROBLEM: {"validation", "shapes", "flow"},
    MessageForm.FAILURE: {"kinds", "walk", "expressions", "effects", "connections", "performing.py", "values"},
    MessageForm.TERMINAL: {*TERMINAL, "translating"},
}
IN_PLACE, AS_MESSAGE, NO_PICTURE = "in its place", "as a message", "no picture"


def form_of(key, files):
    """Only for a reason, a line of the terminal or a page's message. Any other sentence needs a scene."""
    parts = {part for file in files for part in file}
    if key.startswith((REASONS, RETIRED)):
        return next((form for form, folders in FORMS.items() if parts & folders), MessageForm.BOX)
    if key.startswith("web.") or parts >= {"demo", "pages.py"}:
        return MessageForm.PAGE
    if key.startswith(("cli.", "worker.")):
        return MessageForm.TERMINAL
    return (
        MessageForm.TERMINAL if TERMINAL & {part for file in files if "settings" not in file for part in file} else None
    )


def walk(studio, routes, measured):
    """The best scene for each key, and whether the sentence is in plain view there."""
    from loomwire_editor.window.scenes.marking import find_spots
    from loomwire_editor.window.scenes.routes import ROUTES

    best = {}
    for name in routes or ROUTES:
        print(name, flush=True)
        for scene in studio.driver.walk(ROUTES[name]):
            tops = studio.driver.popups() or studio.tops()
            with measured.watching_painters():
                spots = find_spots(tops)
            measured.measure_widgets(tops)
            for key, spot in spots.items():
                if key not in best or spot.rank < best[key][0]:
                    best[key] = spot.rank, f"{name}/{scene}"
    return {key: (scene, not any(rank[:2])) for key, (rank, scene) in best.items()}


def record(studio, routes):
    from loomwire_engine.cli.i18n import all_uses
    from loomwire_i18n.translating.source import places_by_key, within_package
    from tests.editor import rooms
    from tests.editor.questions import questions

    keys, measured = messages_in(entries("en")), rooms.Rooms()
    kept = {key: (scene, True) for key, scene in recorded_scenes().items() if routes and "/" in scene}
    kept = {key: found for key, found in kept.items() if found[0].partition("/")[0] not in routes}
    rooms.write_letters()
    found = walk(studio, routes, measured) | kept
    rooms.write_rooms(measured.found, keys, keeping=bool(routes))
    index, places, asked = defaultdict(list), places_by_key(all_uses()), questions()
    for key in keys:
        scene, is_plain = found.get(key, (None, False))
        form = form_of(key, [within_package(at.file) for at in places.get(key, ())])
        if scene := scene if is_plain else asked.get(key) or form or scene:
            index[scene].append(key)
    INDEX.write_text(json.dumps(dict(sorted(index.items())), indent=0) + "\n")
    recorded_scenes.cache_clear()


def shares():
    scenes = [recorded_scenes().get(key) for key in messages_in(entries("en"))]
    return Counter(NO_PICTURE if scene is None else IN_PLACE if "/" in scene else AS_MESSAGE for scene in scenes)


def try_pictures(studio, count):
    keys, german = sorted(recorded_scenes().keys() & messages_in(entries("en"))), entries("de")
    tried = sorted(random.Random(1).sample(keys, min(count, len(keys))), key=recorded_scenes().get)
    failed = [key for key in tried if not studio.take(PictureRequest(key, "de", german)).marks]
    print(*(f"{key} in {recorded_scenes()[key]}" for key in failed), sep="\n")
    print(f"{len(tried) - len(failed)} of {len(tried)} pictures have their sentence marked")


def main(arguments):
    if arguments != ["--share"]:
        with studio_apart() as studio:
            try_pictures(studio, int(arguments[1])) if arguments[:1] == ["--try"] else record(studio, arguments)
    counts = shares()
    for kind, count in counts.most_common():
        print(f"{kind}: {count} of {counts.total()} ({count / counts.total():.1%})")


if __name__ == "__main__":
    main(sys.argv[1:])
