# Sees all the virtual cards. With real cards it plays like sharp.
extends: sharp
cheats: true
