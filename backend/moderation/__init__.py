"""Moderators' decisions, learners' reports and the audit log."""
