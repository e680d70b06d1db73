"""What triggers remember, and notices that belong to no run."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "triggers",
        sa.Column("id", Id, nullable=False),
        sa.Column("flow", sa.Text(), nullable=False),
        sa.Column("type", sa.String(20), nullable=False),
        sa.Column("revision", Id, nullable=False),
        sa.Column("fired_until", sa.BigInteger(), nullable=False),
        sa.Column("former_schedules", sa.Text(), nullable=False),
        sa.Column("token_hash", sa.Text()),
        sa.Column("trouble", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_triggers"),
        sa.UniqueConstraint("flow", name="uq_triggers_flow"),
    )
    op.create_index("ix_triggers_type", "triggers", ["type"])
    op.create_table(
        "seen_files",
        sa.Column("trigger", Id, nullable=False),
        sa.Column("folder_hash", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["trigger"], ["triggers.id"], name="fk_seen_files_trigger"),
        sa.PrimaryKeyConstraint("trigger", "folder_hash", "name", name="pk_seen_files"),
    )
    op.create_table(
        "hook_keys",
        sa.Column("trigger", Id, nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=False),
        sa.Column("run", Id, nullable=False),
        sa.ForeignKeyConstraint(["trigger"], ["triggers.id"], name="fk_hook_keys_trigger"),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_hook_keys_run", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("trigger", "key_hash", name="pk_hook_keys"),
    )
    op.create_index("ix_hook_keys_run", "hook_keys", ["run"])
    with op.batch_alter_table("notices", table_kwargs={"sqlite_autoincrement": True}) as notices:
        notices.alter_column("run", existing_type=Id, nullable=True)
