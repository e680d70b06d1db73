"""The flow document and its graph."""

from loomwire_engine.flow.change import FlowChange
from loomwire_engine.flow.file import SUFFIX, dump_flow, flow_name, load_flow, parse_flow, record_json, save_flow
from loomwire_engine.flow.graph import OutlineRow, WireGraph, outline_of, wires_on_cycles
from loomwire_engine.flow.loop_tree import LoopTree
from loomwire_engine.flow.model import BODY, ERROR, FAULT, NEXT, Flow, Join, Limits, Node, Point, Wire, WireKey

__all__ = [
    "BODY",
    "ERROR",
    "FAULT",
    "NEXT",
    "SUFFIX",
    "Flow",
    "FlowChange",
    "Join",
    "Limits",
    "LoopTree",
    "Node",
    "OutlineRow",
    "Point",
    "Wire",
    "WireGraph",
    "WireKey",
    "dump_flow",
    "flow_name",
    "load_flow",
    "outline_of",
    "parse_flow",
    "record_json",
    "save_flow",
    "wires_on_cycles",
]
