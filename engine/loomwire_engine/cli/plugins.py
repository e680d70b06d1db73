"""`loomwire plugins`"""

import typer

from loomwire_engine.cli.output import Styled, output
from loomwire_i18n import tr

commands = typer.Typer()


@commands.command("list", help=tr("cli.plugins.list"))
def list_() -> None:
    from loomwire_engine.kinds import KINDS

    def for_people() -> None:
        loaded = Styled(tr("plugins.loaded"), "green")
        rows = [
            (each.name, f"{each.package} {each.version}", Styled(str(each.error), "red") if each.error else loaded)
            for each in KINDS.plugins
        ]
        output.table((tr("column.plugin"), tr("column.package"), tr("column.status")), rows)

    output.give([each.to_json() for each in KINDS.plugins], for_people if KINDS.plugins else tr("plugins.none"))
