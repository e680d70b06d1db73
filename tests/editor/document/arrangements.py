from loomwire_editor.document.arrangement import Arrangement
from loomwire_engine.validation import Structure, parse_config


def plan_of(flow):
    structure = Structure(flow, parse_config)
    return Arrangement(flow, structure.regions, structure.settings)


def wires(flow):
    return {f"{source}:{port} > {target}".replace(":next", "") for source, port, target in plan_of(flow).wires}
