"""Bankrolls, gifts, admins' changes, history and scores, and the audit."""
