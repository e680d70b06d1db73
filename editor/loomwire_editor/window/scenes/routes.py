"""Every route through the window. Each stands alone, so that a picture need not wait for the others."""

from loomwire_editor.window.scenes import (
    command_line,
    configuring,
    debugging,
    designing,
    publishing,
    running,
    translating,
    web,
)
from loomwire_editor.window.scenes.driver import Route

# Each view and dialog once.
TOUR: tuple[Route, ...] = (
    designing.empty,
    designing.triggers,
    designing.kinds,
    designing.apis,
    designing.drawing,
    debugging.trying,
    running.running,
    running.runs,
    running.inbox,
    debugging.debugging,
    debugging.cases,
    debugging.calling,
    publishing.reviewing,
    publishing.publishing,
    publishing.other_workers,
    configuring.settings,
    configuring.connections,
    translating.translating,
    designing.closing,
)
# The same ones with other sentences in them.
VARIANTS: tuple[Route, ...] = (
    translating.workbench,
    designing.filled_forms,
    designing.ports,
    designing.operations,
    designing.menus,
    designing.pickers,
    designing.edits,
    designing.unsaved_flows,
    designing.more_forms,
    publishing.senders,
    designing.nothing_found,
    designing.extras,
    running.several_in_inbox,
    running.outlooks,
    running.starting,
    running.access,
    running.demo_set_up,
    running.each_item,
    debugging.stepping,
    debugging.other_flows,
    publishing.other_triggers,
    configuring.questions,
    configuring.audit,
    command_line.help_pages,
    web.pages,
    web.demo_pages,
)
ROUTES = {route.__name__: route for route in (*TOUR, *VARIANTS)}
