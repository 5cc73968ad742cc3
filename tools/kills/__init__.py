"""Kills gm-tool at random moments, and holds each save that is left against one that was played in peace."""
