"""The chances of a pressure test. `resolution` is the one judge; `support` says when a fast count may stand in."""
