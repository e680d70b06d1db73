"""Checks flows. The command line, the canvas's gestures and paste all use these rules."""

from loomwire_engine.validation.config import RESERVED_NAMES, ParsedConfig, parse_config
from loomwire_engine.validation.findings import Finding, FlowInvalid, Severity
from loomwire_engine.validation.schema import flow_schema
from loomwire_engine.validation.structure import Structure
from loomwire_engine.validation.validator import ValidationReport, Validator, outline, validate

__all__ = [
    "RESERVED_NAMES",
    "Finding",
    "FlowInvalid",
    "ParsedConfig",
    "Severity",
    "Structure",
    "ValidationReport",
    "Validator",
    "flow_schema",
    "outline",
    "parse_config",
    "validate",
]
