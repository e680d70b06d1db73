"""Large values and files are kept once for all runs. Keys for hidden values, repairs, and parallel rounds."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from loomwire_engine.values import load_json, stored_json
from loomwire_engine.values.zstd import zstd

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
PIECE = 2**20


def upgrade() -> None:
    _shut_out_older_workers()
    blobs = op.create_table(
        "blobs",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_blobs"),
    )
    pieces = op.create_table(
        "blob_pieces",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["digest"], ["blobs.digest"], name="fk_blob_pieces_digest", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("digest", "number", name="pk_blob_pieces"),
    )
    op.create_table(
        "holders",
        sa.Column("run", Id, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("lasting", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_holders_run", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["digest"], ["blobs.digest"], name="fk_holders_digest"),
        sa.PrimaryKeyConstraint("run", "digest", name="pk_holders"),
    )
    op.create_index("ix_holders_digest", "holders", ["digest"])
    op.create_table(
        "store_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("lost", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_store_keys"),
    )
    op.create_table(
        "repairs",
        sa.Column("id", Id, nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.Column("version", Id, nullable=False),
        sa.Column("continuation", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Text()),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_repairs_run", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["version"], ["flow_versions.id"], name="fk_repairs_version"),
        sa.PrimaryKeyConstraint("id", name="pk_repairs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_repairs_run_id", "repairs", ["run", "id"])
    op.create_index("ix_repairs_version", "repairs", ["version"])
    _add_rounds()
    op.add_column("waits", sa.Column("needs_key", sa.Text()))
    _move_values(blobs, pieces)
    op.drop_table("kept_values")
    _tell_calls_from_effects()


def _shut_out_older_workers() -> None:
    """One that still runs would claim runs that it cannot read, and fail them in the end.

    It names this column to claim or queue a run, but not to record the one that it has in hand.
    This comes first, since workers too lock `waits` before any other table.
    """
    op.drop_index("ix_waits_expires_at", "waits")
    op.alter_column("waits", "expires_at", new_column_name="start_by")
    present = sa.text("start_by IS NOT NULL")
    op.create_index("ix_waits_start_by", "waits", ["start_by"], sqlite_where=present, postgresql_where=present)


def _add_rounds() -> None:
    op.create_table(
        "rounds",
        sa.Column("run", Id, nullable=False),
        sa.Column("fork", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("wake_at", sa.BigInteger()),
        sa.Column("awaits", sa.Integer()),
        sa.Column("skip_wait", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_rounds_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "fork", "number", name="pk_rounds"),
    )
    for column in ("wake_at", "awaits"):
        present = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"ix_rounds_run_{column}", "rounds", ["run", column], sqlite_where=present, postgresql_where=present
        )
    op.create_table(
        "round_hints",
        sa.Column("run", Id, nullable=False),
        sa.Column("visit", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_round_hints_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "visit", name="pk_round_hints"),
    )


def _move_values(blobs: sa.Table, pieces: sa.Table) -> None:
    """Each keeps its digest, so no continuation has to change."""
    connection = op.get_bind()
    body = sa.text("SELECT body FROM kept_values WHERE run = :run AND digest = :digest")
    for digest, run in connection.execute(sa.text("SELECT digest, min(run) FROM kept_values GROUP BY digest")).all():
        content = connection.execute(body, {"run": run, "digest": digest}).scalar_one().encode()
        connection.execute(blobs.insert(), {"digest": digest, "size": len(content)})
        for number, start in enumerate(range(0, len(content), PIECE)):
            piece = zstd.compress(content[start : start + PIECE], options={zstd.CompressionParameter.checksum_flag: 1})
            connection.execute(pieces.insert(), {"digest": digest, "number": number, "content": piece})
    op.execute("INSERT INTO holders (run, digest, lasting) SELECT run, digest, false FROM kept_values")


def _tell_calls_from_effects() -> None:
    """A wait for another run was written as `effect`, and only the flow said which it was."""
    connection, waiting = op.get_bind(), {"mark": '%"wait":"effect"%'}
    flow = sa.text("SELECT document FROM flow_versions JOIN runs ON version = flow_versions.id WHERE runs.id = :run")
    for table, key in (("waits", "run"), ("runs", "id")):
        for run in connection.scalars(
            sa.text(f"SELECT {key} FROM {table} WHERE continuation LIKE :mark"), waiting
        ).all():
            read = sa.text(f"SELECT continuation FROM {table} WHERE {key} = :run")
            with suppress(ValueError, LookupError, TypeError):  # a damaged one stays as it is
                state = load_json(connection.execute(read, {"run": run}).scalar_one())
                nodes = load_json(connection.execute(flow, {"run": run}).scalar_one())["nodes"]
                pending, calling = state["pending"], [each["id"] for each in nodes if each["kind"] in ("call", "await")]
                if pending["wait"] == "effect" and pending["node"] in calling:
                    pending["wait"] = "call"
                    write = sa.text(f"UPDATE {table} SET continuation = :state WHERE {key} = :run")
                    connection.execute(write, {"run": run, "state": stored_json(state)})
