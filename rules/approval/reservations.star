"""Whether the words that follow a yes question it, limit it or take it back. A piece is a list of terms."""

def has(terms, *kinds):
    return any([term.kind in kinds for term in terms])

def spoken(terms):
    return "".join([term.word if text.has_han(term.word) else " %s " % term.word for term in terms]).replace("  ", " ")

def _says(terms, listed):
    return any([term.word in listed for term in terms])

def asks(words, piece):
    opening = " ".join([term.word for term in piece[:2]])
    marks = [term for term in piece[1:] if term.word not in words.asks_only_first] + piece[:1]
    return has(marks, "question") or piece[0].word in words.question_openers or opening in words.question_openers

def is_understood(words, piece):
    """Whether it says nothing but yes. An object needs its verb: "run the build" is no yes to deleting `build`."""
    if has(piece, "", "timing", "verb of some", "hedge", "no", "question", "spares") or asks(words, piece):
        return False
    return has(piece, "verb") or not has(piece, "object")

def is_added(words, piece):
    """Whether it begins a further task."""
    return piece[0].kind in ("join", "sequel") or piece[-1].word in words.closing_joins

def _varies_the_action(words, piece):
    """Whether it names the action and adds to it: "push to staging", but not "I asked you to push this"."""
    reminders = [at for at, term in enumerate(piece) if term.word in words.reminders]
    said = piece[reminders[-1] + 1:] if reminders else piece
    return has(piece, "verb", "verb of some") and not (said and is_understood(words, said))

def _narrows(words, piece):
    """Whether it is a phrase that hangs on the yes: "to the docs", "after lunch", "with --dry-run"."""
    start = [term for term in piece if term.kind != "join"][:1]
    return _says(start, words.narrowers) or has(start, "timing") or any([term.word.startswith("-") for term in piece])

def _is_about_the_request(words, piece):
    is_named = has(piece[2:], "object")  # right after the join, "fix" or "change" is a verb
    return is_named or has(piece, "go", "yes") or _says(piece, words.pronouns) or not has(piece, "")

def has_reservation(words, piece, is_further):
    """is_further is set from the start of a further task on: a doubt in there is not about the request."""
    if _varies_the_action(words, piece):
        return True
    if piece[0].kind == "sequel":
        return not has(piece, "") or has(piece, "go") or has(piece[1:2], "question")
    if _narrows(words, piece) or _says(piece, words.limits) or has(piece, "spares"):
        return True
    if asks(words, piece) and piece[0].word not in words.polite_joins:
        return True
    if not is_further:
        return has(piece, "hedge", "no", "timing")
    if has(piece, "timing") and has(piece, "go"):
        return True
    return has(piece, "hedge", "no", "question") and _is_about_the_request(words, piece)
