"""Whether the words that follow a yes question it, limit it or take it back. A piece is a list of terms."""

def has(terms, *kinds):
    return any([term.kind in kinds for term in terms])

def spoken(terms):
    return "".join([term.word if text.has_han(term.word) else " %s " % term.word for term in terms]).replace("  ", " ")

def _says(terms, listed):
    return any([term.word in listed for term in terms])

def _opens_a_question(words, piece):
    openings = [" ".join([term.word for term in piece[:length]]) for length in (1, 2)]
    return has(piece[:1], "question") or any([opening in words.question_openers for opening in openings])

def asks(words, piece):
    marks = [term for term in piece if term.word not in words.asks_only_first]
    return has(marks, "question") or _opens_a_question(words, piece)

def is_understood(words, piece):
    """Whether it says nothing but yes. An object needs its verb: "run the build" is no yes to deleting `build`."""
    if has(piece, "", "carefree", "timing", "verb of some", "hedge", "no", "question", "spares") or asks(words, piece):
        return False
    return has(piece, "verb") or not has(piece, "object")

def is_added(words, piece):
    """Whether it begins a further task."""
    last = [term for term in piece if text.has_han(term.word)] + piece[-1:]
    return piece[0].kind in ("join", "sequel") or _says(last, words.closing_joins) and not has(piece, "hedge", "no")

def _varies_the_action(words, piece):
    """Whether it names the action and adds to it: "push to staging", but not "I asked you to push this"."""
    reminders = [at for at, term in enumerate(piece) if term.word in words.reminders]
    said = piece[reminders[-1] + 1:] if reminders else piece
    return has(piece, "verb", "verb of some") and not (said and is_understood(words, said))

def _narrows(words, piece):
    """Whether it is a phrase that hangs on the yes: "to the docs", "after lunch", "with --dry-run"."""
    start = [term for term in piece if term.kind != "join"][:1]
    return _says(start, words.narrowers) or has(start, "timing") or any([term.word.startswith("-") for term in piece])

def _is_a_question(words, piece):
    """Inside an English sentence, "what" and the like only begin a clause: "and list what changed"."""
    marks = [term for term in piece if term.kind == "question" and not re.test("^[a-z]", term.word)]
    return bool(marks) or _opens_a_question(words, [term for term in piece if term.kind != "join"])

def _is_about_the_request(words, piece):
    is_named = has(piece[2:], "object")  # right after the join, "fix" or "change" is a verb
    return is_named or has(piece, "go", "yes") or _says(piece, words.pronouns) or not has(piece, "")

def has_reservation(words, piece, is_further):
    """is_further is set from the start of a further task on: a doubt in there is not about the request."""
    if _varies_the_action(words, piece):
        return True
    if piece[0].kind == "sequel":
        return not has(piece, "", "object") or has(piece, "go") or has(piece[1:2], "question")
    if _narrows(words, piece) or _says(piece, words.limits) or has(piece, "spares"):
        return True
    if _is_a_question(words, piece) and piece[0].word not in words.polite_joins:
        return True
    if not is_further:
        imagines = _says(piece, words.conditionals) and not text.first_of(spoken(piece), words.assurances)
        return imagines or has(piece, "hedge", "no", "timing") or asks(words, piece)
    if has(piece, "timing") and has(piece, "go"):
        return True
    return has(piece, "hedge", "no", "question") and _is_about_the_request(words, piece)
