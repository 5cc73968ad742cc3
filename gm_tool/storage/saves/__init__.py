"""A session's file: the journal, its backups, and recovery from damage."""
