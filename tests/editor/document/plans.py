from loomwire_editor.document.plan import Plan
from loomwire_engine.validation import Structure, read_settings


def plan_of(flow):
    structure = Structure(flow, read_settings)
    return Plan(flow, structure.regions, structure.settings)


def wires(flow):
    return {f"{source}:{port} > {target}".replace(":next", "") for source, port, target in plan_of(flow).wires}
