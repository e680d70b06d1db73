"""The rules. The command line, the canvas's gestures and paste all ask these."""

from loomwire_engine.validation.findings import Finding, FlowInvalid, Severity
from loomwire_engine.validation.schema import flow_schema
from loomwire_engine.validation.settings import RESERVED_NAMES, Settings, read_settings
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.validator import Report, Validator, outline, validate

__all__ = [
    "RESERVED_NAMES",
    "Finding",
    "FlowInvalid",
    "Report",
    "Settings",
    "Severity",
    "Structure",
    "Validator",
    "flow_schema",
    "outline",
    "read_settings",
    "validate",
]
