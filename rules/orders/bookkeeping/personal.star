"""Bookkeeping: notes which of their own settings the person asks to have changed."""

load("//orders/personal.star", "note_offer", "note_prompt")

statute("personal-settings", core = True, update = {"prompt:human": note_prompt, "stop:has_text": note_offer})
