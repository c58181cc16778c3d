"""What may stand beside a yes: an assurance, or other work. A piece is a list of terms."""

load("//approval/reservations.star", "has", "is_added", "spoken")

def is_remark(words, piece):
    """Whether it only states something."""
    is_a_statement = piece[0].word in words.remarks + words.reasons + words.assurances
    return is_a_statement and not text.first_of(spoken(piece), words.wishes)

def assures(words, piece):
    """Whether it speaks for the request: "I checked it", "so that CI can run", "as I told you"."""
    if piece[0].word in words.reasons or any([term.word in words.reminders for term in piece]) and has(piece, "verb"):
        return True
    is_carefree = any([term.kind == "carefree" for term in piece])
    named = [at for at, term in enumerate(piece) if term.kind == "object"]
    said_of_it = piece[named[-1] + 1:] if named else []  # "the right branch is release" assures of nothing
    judged = said_of_it if has(said_of_it, "") else piece
    return is_carefree or is_remark(words, piece) and text.first_of(spoken(judged), words.assurances) != None

def _gives_work(words, piece, verbs):
    """Chinese may put the object first."""
    if text.has_han(spoken(piece)):
        return text.first_of(spoken(piece), verbs) != None
    said = [term for term in piece if term.kind not in ("join", "sequel", "padding") or term.word in verbs]
    said = [term for term in said if term.word not in words.reminders]
    return bool(said) and said[0].word in verbs

def is_other_work(words, piece, is_further):
    """is_further is set once a further task has begun, which may then be described in any words."""
    if piece[0].kind == "sequel" or piece[0].word.startswith("i'll"):
        return True
    names_the_request = has(piece, "object") or any([term.word in words.pronouns for term in piece])
    if is_further or piece[0].word in words.asides:
        return not names_the_request or _gives_work(words, piece, words.work + words.errands)
    if is_added(words, piece):
        return _gives_work(words, piece, words.work + words.errands)
    return _gives_work(words, piece, words.work) and not any([term.word in words.pronouns for term in piece])
