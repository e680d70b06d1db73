"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_accounts"),
    )
    op.create_table(
        "approvals",
        sa.Column("id", Id, nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.Column("visit", sa.Integer(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("flow", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("deciders", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.Column("deadline", sa.BigInteger(), nullable=False),
        sa.Column("on_expiry", sa.String(20), nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("expired", sa.Boolean(), nullable=False),
        sa.Column("settled_by", sa.Text()),
        sa.Column("settled_at", sa.BigInteger()),
        sa.Column("comment", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
        sa.UniqueConstraint("run", "visit", name="uq_approvals_run_visit"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_approvals_status_id", "approvals", ["status", "id"])
    op.create_table(
        "audit",
        sa.Column("id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("deed", sa.String(20), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_audit"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "flow_versions",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.Column("folder", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_flow_versions"),
        sa.UniqueConstraint("digest", name="uq_flow_versions_digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "notices",
        sa.Column("id", Id, nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.Column("flow", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_notices_dismissed_id", "notices", ["dismissed", "id"])
    op.create_table(
        "secret_names",
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secret_names"),
    )
    op.create_table(
        "servers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_servers"),
    )
    op.create_table(
        "rights",
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("name", sa.String(20), nullable=False),
        sa.ForeignKeyConstraint(["account"], ["accounts.name"], name="fk_rights_account"),
        sa.PrimaryKeyConstraint("account", "name", name="pk_rights"),
    )
    op.create_table(
        "publications",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("version", Id, nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["flow_versions.id"], name="fk_publications_version"),
        sa.PrimaryKeyConstraint("name", "number", name="pk_publications"),
    )
    op.create_index("ix_publications_live_name", "publications", ["live", "name"])
    op.create_table(
        "runs",
        sa.Column("id", Id, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("flow", sa.Text(), nullable=False),
        sa.Column("version", Id, nullable=False),
        sa.Column("title", sa.Text()),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("starter", sa.Text(), nullable=False),
        sa.Column("authors", sa.Text(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("continuation", sa.Text()),
        sa.Column("failure", sa.Text()),
        sa.Column("tied", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["version"], ["flow_versions.id"], name="fk_runs_version"),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_runs_flow_id", "runs", ["flow", "id"])
    op.create_index("ix_runs_status_id", "runs", ["status", "id"])
    op.create_index("ix_runs_version", "runs", ["version"])
    op.create_table(
        "failed_events",
        sa.Column("id", Id, nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.Column("failure", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_failed_events_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_failed_events"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_failed_events_run", "failed_events", ["run"])
    op.create_index("ix_failed_events_status_id", "failed_events", ["status", "id"])
    op.create_table(
        "kept_values",
        sa.Column("run", Id, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_kept_values_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", "digest", name="pk_kept_values"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", Id, nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.Column("visit", sa.Integer(), nullable=False),
        sa.Column("attempt", sa.Integer(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_ledger_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_ledger"),
        sa.UniqueConstraint("run", "visit", "attempt", name="uq_ledger_run_visit_attempt"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_ledger_run_id", "ledger", ["run", "id"])
    op.create_table(
        "waits",
        sa.Column("run", Id, nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("continuation", sa.Text(), nullable=False),
        sa.Column("wake_at", sa.BigInteger()),
        sa.Column("token", sa.Text()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("trouble", sa.Text()),
        sa.Column("woken", sa.Boolean(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("cut_short", sa.Text()),
        sa.Column("root", Id),
        sa.Column("expires_at", sa.BigInteger()),
        sa.Column("lane", sa.Text()),
        sa.Column("room", sa.Integer()),
        sa.Column("in_line", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_waits_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", name="pk_waits"),
    )
    timed = sa.text("wake_at IS NOT NULL")
    op.create_index("ix_waits_pool_wake_at", "waits", ["pool", "wake_at"], sqlite_where=timed, postgresql_where=timed)
    for columns in (["root", "wake_at"], ["expires_at"], ["lane", "in_line", "run"]):
        present = sa.text(f"{columns[0]} IS NOT NULL")
        op.create_index(
            f"ix_waits_{'_'.join(columns)}", "waits", columns, sqlite_where=present, postgresql_where=present
        )
    op.create_table(
        "calls",
        sa.Column("run", Id, nullable=False),
        sa.Column("caller", Id, nullable=False),
        sa.Column("visit", sa.Integer(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("root", Id, nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("mode", sa.String(20), nullable=False),
        sa.Column("callback", sa.Text()),
        sa.Column("is_callback", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.Text()),
        sa.Column("reported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_calls_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run", name="pk_calls"),
    )
    op.create_index("ix_calls_caller_visit", "calls", ["caller", "visit"])
