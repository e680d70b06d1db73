"""The machines that commands reach with OpenSSH."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from loomwire_engine.values.shape import describe_error, spell_path
from loomwire_i18n import Reason, Refusal

LOCAL = "local"  # the worker's own machine

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")

# None of these can start with "-", which ssh would read as an option, or hold what it would expand.
_Host = Annotated[
    str, Field(pattern=r"^([A-Za-z0-9_][A-Za-z0-9_.-]*|([0-9A-Fa-f]*:){2,}[0-9A-Fa-f.]*)$", max_length=253)
]
_User = Annotated[str, Field(pattern=r"^\w[\w.@\\-]*$", max_length=253)]
_File = Annotated[str, Field(pattern=r'^(~?/|[A-Za-z]:[/\\])[^"$%\x00-\x1f]+$', max_length=4096)]


class SshServer(BaseModel):
    """What is left out is for OpenSSH's own configuration to decide, on the worker's machine."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    host: _Host
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    user: _User | None = None
    identity_file: _File | None = None
    known_hosts: _File | None = None
    config_file: _File | None = None  # in place of ~/.ssh/config


def parse_server(settings: dict[str, Any]) -> SshServer:
    """A setting that is empty counts as left out."""
    try:
        return SshServer.model_validate({name: value for name, value in settings.items() if value not in (None, "")})
    except ValidationError as invalid:
        error = invalid.errors()[0]
    field = spell_path(error["loc"])
    match error["type"], field:
        case "extra_forbidden", _:
            problem = Reason("server_setting_unknown", names=", ".join(SshServer.model_fields))
        case "string_pattern_mismatch", "host":
            problem = Reason("shape_host")
        case "string_pattern_mismatch", "user":
            problem = Reason("shape_user")
        case "string_pattern_mismatch", _:
            problem = Reason("shape_key_file")
        case _:
            problem = describe_error(error)
    raise Refusal(Reason("server_invalid", field=field, problem=problem))


def check_server_name(name: str) -> None:
    if name.lower() == LOCAL:
        raise Refusal(Reason("server_name_reserved", name=LOCAL))
    if not _NAME.fullmatch(name):
        raise Refusal(Reason("server_name_invalid", name=name))
