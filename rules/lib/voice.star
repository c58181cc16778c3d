"""How the guard's words are marked, so that models, people and the guard itself can tell them."""

PREFIX = "[FocusGuard]"
STANDING_OPEN, STANDING_CLOSE = "<focus-guard", "</focus-guard>"

def speak(message):
    return PREFIX + " " + message
