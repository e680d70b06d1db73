"""The commands that the editor adds to the engine's: those that load Qt, and the examples' demo server."""

import os
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from loomwire_engine import cli
from loomwire_engine.cli import service
from loomwire_engine.cli.options import FlowFile, log_in
from loomwire_engine.cli.output import output
from loomwire_i18n import Reason, Refusal, tr

__all__ = ["cli"]


@cli.app.command(help=tr("cli.edit.help"))
def edit(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE...]", readable=False)] = None,
    example: Annotated[str | None, typer.Option(metavar="NAME", help=tr("cli.edit.example"))] = None,
    inbox: Annotated[bool, typer.Option("--inbox", hidden=True)] = False,
) -> int:
    from loomwire_editor.window.opening import open_window
    from loomwire_resources import examples

    if example and example not in examples():
        raise Refusal(Reason("example_unknown", name=example, names=", ".join(examples())))
    return open_window(files or [], examples()[example] if example else None, inbox=inbox)


@cli.app.command(help=tr("cli.tray.help"))
def tray(folder: Annotated[Path | None, typer.Argument(hidden=True, readable=False)] = None) -> int:
    from loomwire_editor.preflight import check_desktop

    check_desktop()
    from loomwire_editor.window.tray import run_tray

    return run_tray(folder)


@cli.app.command(help=tr("cli.render.help"))
def render(
    file: FlowFile,
    target: Annotated[
        Path, typer.Option("-o", "--output", metavar="OUT.png|svg|pdf", help=tr("cli.render.output"), readable=False)
    ],
) -> None:
    from loomwire_editor.preflight import check_desktop
    from loomwire_engine.flow import load_flow

    flow = load_flow(file)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    check_desktop()
    from PySide6.QtWidgets import QApplication

    from loomwire_editor.canvas.export import export
    from loomwire_editor.widgets.theme import ColorScheme, apply_theme

    apply_theme(QApplication([]), ColorScheme.LIGHT)
    export(flow, target)
    output.give({"file": str(target)}, tr("cli.render.done", file=str(target)))


@cli.app.command(help=tr("cli.demo.help"))
def demo(
    folder: Annotated[Path | None, typer.Argument(metavar="[FOLDER]", help=tr("cli.demo.folder"))] = None,
) -> None:
    from loomwire_editor.examples.copies import copies_folder, copy_example
    from loomwire_editor.examples.demo_server import DemoServer
    from loomwire_editor.examples.demo_setup import DemoNeeds, follow_ports
    from loomwire_engine.flow import load_flow
    from loomwire_resources import examples

    folder = folder or copies_folder()
    with closing(DemoServer(folder)) as server, suppress(KeyboardInterrupt):
        with log_in() as session:
            lacking = DemoNeeds.of(map(load_flow, examples().values())).lacking(session)
            flows = [str(copy_example(shipped, folder)) for shipped in examples().values()]
            follow_ports(session, ports := server.start())
            added = lacking.provide(session, ports).described()
        server.stand_by()
        lines = [tr("cli.demo.serving", url=ports.url), *flows]
        lines += ["", tr("cli.demo.added"), *(f"  {line}" for line in added)] if added else []
        output.give({"url": ports.url, "flows": flows, "added": added}, "\n".join(lines))
        sys.stdout.flush()
        while True:
            time.sleep(60)  # on Windows, Ctrl+C interrupts a sleep, but no wait for an event


@service.commands.command("run", hidden=True)
def run_service(folder: Annotated[Path, typer.Argument(readable=False)]) -> None:
    """In place of the engine's, so that a published example still finds the demo server with the window closed."""
    from loomwire_editor.examples.copies import copies_folder
    from loomwire_editor.examples.demo_server import DemoServer
    from loomwire_engine.service.settings import load

    os.environ["LOOMWIRE_HOME"] = str(folder)
    with closing(DemoServer(copies_folder(), lambda: settings.location() if (settings := load()) else None)) as server:
        server.stand_by()
        service.run(folder)
