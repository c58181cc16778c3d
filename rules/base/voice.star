"""How the guard's words are marked, so that models, people and the guard itself can tell them."""

PREFIX = "[FocusGuard]"
STANDING_OPEN, STANDING_CLOSE = "<focus-guard", "</focus-guard>"

def speak(message):
    return PREFIX + " " + message

def clauses(pieces):
    """The pieces that say something, each once, as one line."""
    return "; ".join(list(set([piece for piece in pieces if piece])))
