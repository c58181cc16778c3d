"""Bookkeeping: which files have been downloaded or decoded, and not yet run."""

load("//shell/fetched.star", "note_fetched")

statute("downloads", core = True, update = {"post_tool:fetches": note_fetched})
