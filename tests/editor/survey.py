"""Walks every scene, and records which sentence shows in which, and the room of the controls that cannot grow.

python -m tests.editor.survey                  # remakes scenes.json and rooms.json
python -m tests.editor.survey --report [LANG]  # takes the picture of every sentence, and prints the shares
"""

import json
import sys
from collections import Counter, defaultdict

from loomwire_editor.translator.places.index import INDEX, MessageForm, recorded_scenes, scene_of
from loomwire_editor.translator.places.protocol import PictureRequest
from loomwire_editor.window.scenes.__main__ import studio_apart
from loomwire_i18n.catalog import entries
from loomwire_i18n.text import REASONS, RETIRED
from loomwire_i18n.translating.messages import messages_in

# By a folder or a file of the source that uses a sentence. The first that fits wins.
FORMS = {
    MessageForm.PROBLEM: ("validation", "shapes", "flow"),
    MessageForm.FAILURE: ("kinds", "walk", "expressions", "effects", "connections", "performing.py", "values"),
    MessageForm.TERMINAL: ("cli", "service", "preflight.py", "launch.py", "worker.py", "translating"),
}


def form_of(key, places):
    """Only for a reason or a line of the terminal. Any other sentence has a place, and needs a scene."""
    parts = {part for place in places for part in place}
    if key.startswith((REASONS, RETIRED)):
        return next((form for form, folders in FORMS.items() if parts & set(folders)), MessageForm.BOX)
    return MessageForm.TERMINAL if parts & {"cli", "service", "preflight.py", "launch.py", "worker.py"} else None


def record(studio):
    from loomwire_editor.window.scenes.marking import find_spots
    from loomwire_editor.window.scenes.routes import ROUTES
    from loomwire_engine.cli.i18n import all_uses
    from loomwire_i18n.translating.source import places_by_key, within_package

    best, messages = {}, messages_in(entries("en"))
    for name, route in ROUTES.items():
        for scene in studio.driver.walk(route):
            for key, spot in find_spots(studio.tops()).items():
                if key not in best or spot.rank < best[key][0]:
                    best[key] = spot.rank, f"{name}/{scene}"
    index, places = defaultdict(list), places_by_key(all_uses())
    for key in messages:
        form = form_of(key, [within_package(each.file) for each in places.get(key, ())])
        is_plain = key in best and not any(best[key][0][:2])
        if scene := best[key][1] if is_plain or (key in best and not form) else form:
            index[scene].append(key)
    INDEX.write_text(json.dumps(dict(sorted(index.items())), indent=0) + "\n")


def report(studio, language):
    keys, kinds, catalog = list(messages_in(entries("en"))), defaultdict(list), entries(language)
    for key in sorted(keys, key=lambda key: scene_of(key) or ""):
        picture = studio.take(PictureRequest(key, language, catalog))
        kind = (
            "as a message" if picture.is_message else "on its control, as spoken" if picture.is_spoken else "in place"
        )
        kinds[kind if picture.marks else "no picture"].append(key)
    print(*(f"{key} {recorded_scenes().get(key, '')}" for key in kinds["no picture"]), sep="\n")
    for kind, count in Counter({kind: len(found) for kind, found in kinds.items()}).most_common():
        print(f"{kind}: {count} of {len(keys)} ({count / len(keys):.1%})")


if __name__ == "__main__":
    with studio_apart() as studio:
        report(studio, [*sys.argv, "de"][2]) if sys.argv[1:2] == ["--report"] else record(studio)
