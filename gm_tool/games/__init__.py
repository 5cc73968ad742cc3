"""One folder a game. Each folder's `__init__` names its game `GAME`."""
