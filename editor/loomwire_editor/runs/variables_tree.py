"""A run's input, variables and output."""

from typing import TYPE_CHECKING

from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport


class VariablesTree(JsonTree):
    def __init__(self) -> None:
        super().__init__(tr("column.variables"), tr("runs.variables.empty"))
        self.setObjectName("variables")

    def show_report(self, report: "RunReport | None") -> None:
        if report is None or report.state is None:
            self.show_values({})
        else:
            output = {} if report.output is None else {f"({tr('column.output')})": report.output}
            self.show_values({"input": report.state.input} | report.variables_in_scope | output)
