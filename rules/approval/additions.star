"""What may stand beside a yes: an assurance, or other work. A piece is a list of terms."""

load("//approval/reservations.star", "has", "is_added", "spoken")
load("//approval/terms.star", "tokens_of")

def is_remark(words, piece):
    """Whether it only states something."""
    is_a_statement = piece[0].word in words.remarks + words.reasons + words.assurances
    return is_a_statement and not text.first_of(spoken(piece), words.wishes)

def _is_wholly_known(words, piece):
    """One unknown word may turn an assurance round: "it is almost ready", "it is fine for staging"."""
    known = tokens_of(" ".join(words.assurances + words.assured + words.remarks))
    return all([term.word in known + words.harmless + words.reminders for term in piece if not term.kind])

def assures(words, piece):
    """Whether it speaks for the request: "I checked it", "so that CI can run", "as I told you"."""
    if piece[0].word in words.reasons or any([term.word in words.reminders for term in piece]) and has(piece, "verb"):
        return True
    is_assuring = has(piece, "carefree") or is_remark(words, piece) and text.first_of(spoken(piece), words.assurances)
    return bool(is_assuring) and _is_wholly_known(words, piece)

def _gives_work(words, piece, verbs):
    """Chinese may put the object first."""
    if text.has_han(spoken(piece)):
        return text.first_of(spoken(piece), verbs) != None
    said = [term for term in piece if term.kind not in ("join", "sequel", "padding") or term.word in verbs]
    said = [term for term in said if term.word not in words.reminders]
    return bool(said) and said[0].word in verbs

def _names_the_request(words, piece):
    """By a noun of its own or a bare pronoun: "amend that", but not "fix that typo" or "write a note for it"."""
    piece = piece[:([term.word for term in piece] + ["for"]).index("for")]
    verb = [term for term in piece if term.word in words.work + words.errands][:1]
    rest = [term for term in piece if term not in verb or term.kind != "object"]
    pronouns = [at for at, term in enumerate(rest) if term.word in words.pronouns]
    is_bare = [at for at in pronouns if rest[at].word not in words.determiners or not has(rest[at:], "")]
    return has(rest, "object") or bool(is_bare)

def is_other_work(words, piece, is_further):
    """is_further is set once a further task has begun, which may then be described in any words but a demand.

    Work on what the request is about may have to come before it, unless it can only follow.
    """
    verbs = words.work + words.errands
    if piece[0].kind == "sequel" or piece[0].word.startswith("i'll"):
        is_a_consequence = piece[0].word == "then" and len(piece) > 1 and piece[1].word in words.remarks
        return not is_a_consequence or text.first_of(spoken(piece), verbs + words.follow_ups) != None
    is_aside = is_further or piece[0].word in words.asides
    if not (is_aside or is_added(words, piece)):
        return _gives_work(words, piece, words.work) and not _names_the_request(words, piece)
    if _gives_work(words, piece, words.follow_ups) or piece[-1].kind == "sequel" and _gives_work(words, piece, verbs):
        return True
    if _names_the_request(words, piece):
        return False
    return _gives_work(words, piece, verbs) or is_aside and not text.first_of(spoken(piece[1:]), words.demands)
