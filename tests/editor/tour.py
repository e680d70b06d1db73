"""A walk through every view and dialog of the window, in any language, for the sweeps and the screenshots."""

from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.routes import TOUR
from loomwire_editor.window.scenes.samples import sample_flows

FLOWS = sample_flows()


def tour(user, folder):
    """Yields the name of each stop, with the window showing it."""
    driver = Driver(user.window, folder)
    for route in TOUR:
        yield from driver.walk(route)
