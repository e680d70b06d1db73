"""Approvals, failed events and notifications."""

from loomwire_editor.runs.inbox.view import InboxView

__all__ = ["InboxView"]
