"""The Inbox view: approvals, failed events and notifications."""
