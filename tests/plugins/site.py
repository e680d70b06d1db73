"""A folder of installed packages, and a Loomwire that sees it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from loomwire_engine.values import dump_json
from tests.flows import document

SMS = """
import sys
from decimal import Decimal
from enum import Enum
from typing import Literal
from pydantic import Field, field_validator
from loomwire_engine.plugin import *

class Speed(Enum):
    SLOW = "very_slow"
    FAST = "fast"

class Node(Config):
    country_code: Text = "31"

class SmsConfig(Config):
    phone_number: Text
    price: Decimal = Decimal("0.10")
    share: float = Field(0.5, ge=0.25)
    speed: Speed = Speed.SLOW
    copies: Literal[1, 2] = 1
    weights: list[float] = []
    sender: Node = Node()
    carrier: str = ""

    @field_validator("carrier")
    @classmethod
    def known(cls, carrier):
        if carrier == "pigeon":
            raise ValueError("no birds")
        return {"": "", "acme": "acme"}[carrier]

class Sms(Action):
    name, model, icon = "send_sms", SmsConfig, "no-such-icon"
    suggestions = {"carrier": ["acme"]}
    sample_result = {"share": 0.0}
    errors = {"line_busy": Retryable.ALWAYS}

    def request(self, config, here):
        print("asking")
        return {"to": here.text(config.phone_number), "share": config.share}

    def perform(self, request, context):
        print("sending")
        (sent := context.folder / "sent.txt").write_text(request["to"])
        match request["to"]:
            case "busy":
                raise Error("line_busy")
            case "barred":
                raise Fault(Reason("number_barred", fee=1.5))
            case "broken":
                raise Error(Reason("line_cut", place="Gouda"))
            case "exit":
                sys.exit(7)
            case "set":
                return {1}
            case "file":
                return {"receipt": sent}
        return request

KIND = Sms()
"""


class Site:
    def __init__(self, folder):
        self.folder, self.packages = folder, folder / "site"

    def install(self, name, source, **catalogs):
        """Leaves behind what pip would."""
        (info := self.packages / f"{name}-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[loomwire.kinds]\n{name} = {name}_kind:KIND\n")
        (package := self.packages / f"{name}_kind").mkdir()
        (package / "__init__.py").write_text(source)
        for language, catalog in catalogs.items():
            (package / "catalogs").mkdir(exist_ok=True)
            text = catalog if isinstance(catalog, str) else json.dumps(catalog)
            (package / "catalogs" / f"{language}.json").write_text(text)

    def uninstall(self):
        shutil.rmtree(self.packages)

    def save(self, paths, *nodes):
        (file := self.folder / "main.flow.json").write_text(dump_json(document(paths, *nodes)))
        return file

    def __call__(self, line, exits=0, **variables):
        command = Path(sysconfig.get_path("scripts"), "loomwire")
        return json.loads(self.run(command, *line.split(), "--json", exits=exits, **variables))

    def python(self, *arguments, **variables):
        return self.run(sys.executable, *arguments, **variables)

    def run(self, *command, exits=0, **variables):
        paths = os.pathsep.join(filter(None, (str(self.packages), os.environ.get("PYTHONPATH"))))
        environment = os.environ | {"PYTHONPATH": paths} | variables
        ended = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8")
        assert (ended.returncode, "Traceback" in ended.stderr) == (exits, False), ended.stdout + ended.stderr
        return ended.stdout
