"""Seats that the app plays. Nothing here imports `gm_tool.npc` until a move is wanted."""
