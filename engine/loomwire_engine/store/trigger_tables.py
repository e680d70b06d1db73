"""What triggers remember. It belongs to a flow's name, so it outlasts every version, and an `unpublish` too."""

import sqlalchemy as sa

from loomwire_engine.kinds.trigger import On
from loomwire_engine.store.columns import Id, Instant, JsonText, choice
from loomwire_engine.store.tables import metadata

triggers = sa.Table(
    "triggers",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("flow", JsonText, nullable=False, unique=True),
    sa.Column("type", choice(On), nullable=False),  # manual while the flow is not published
    sa.Column("revision", Id, nullable=False),  # rises with every change to this row or to its files
    sa.Column("fired_until", Instant, nullable=False),
    sa.Column("former_schedules", JsonText, nullable=False),  # replaced ones that may still be owed a run
    sa.Column("token_hash", sa.Text),
    sa.Column("trouble", sa.Text),  # the code of what the inbox has been told
    sa.Index(None, "type"),
)

seen_files = sa.Table(
    "seen_files",
    metadata,
    sa.Column("trigger", Id, sa.ForeignKey("triggers.id"), primary_key=True),
    sa.Column("folder_hash", sa.Text, primary_key=True),  # a path may be longer than PostgreSQL can index
    sa.Column("name", JsonText, primary_key=True),
    sa.Column("stamp", sa.Text, nullable=False),
)

hook_keys = sa.Table(
    "hook_keys",
    metadata,
    sa.Column("trigger", Id, sa.ForeignKey("triggers.id"), primary_key=True),
    sa.Column("key_hash", sa.Text, primary_key=True),
    sa.Column("run", Id, sa.ForeignKey("runs.id", ondelete="CASCADE"), nullable=False),
    sa.Index(None, "run"),
)
