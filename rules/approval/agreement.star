"""Whether a reply plainly agrees.

What it cannot account for is no yes: a missed yes costs one `y`, a false one more.
"""

load("//approval/terms.star", "clauses_of")

_AGREEING = ("yes", "go", "ok", "always", "verb")
_PLAIN = ("go", "always", "verb")
_CONJUNCTIONS = ("join", "sequel")

# A reply of so few characters that is no known word may be a slip of the hand, or another language's yes.
_SLIP_LENGTH = 4

def _has(terms, *kinds):
    return any([term.kind in kinds for term in terms])

def _spoken(terms):
    return "".join([term.word if text.has_han(term.word) else " %s " % term.word for term in terms]).replace("  ", " ")

def _asks(words, clause):
    opening = " ".join([term.word for term in clause[:2]])
    return _has(clause, "question") or clause[0].word in words.question_openers or opening in words.question_openers

def _pieces(clauses):
    """The clauses, cut again before each conjunction."""
    pieces = []
    for clause in clauses:
        pieces.append([])
        for term in clause:
            if term.kind in _CONJUNCTIONS and pieces[-1]:
                pieces.append([])
            pieces[-1].append(term)
    return pieces

def _is_understood(piece):
    """An object needs its verb: "run the build" is no yes to deleting `build`."""
    return not _has(piece, "", "timing", "verb of some") and (_has(piece, "verb") or not _has(piece, "object"))

def _split_off_yes(words, piece, is_short):
    """A yes that stands against a remark with no comma, and the remark."""
    if piece[0].word in words.yes_as_first_word:
        return piece[:1], piece[1:]
    if is_short and piece[-1].word in words.yes_as_last_word:
        return piece[-1:], piece[:-1]
    return [], piece

def _is_remark(words, piece):
    """Whether it only states something, and nothing about the action or its time."""
    if piece[0].word not in words.remarks or _has(piece, "verb", "verb of some", "timing"):
        return False
    return not text.first_of(_spoken(piece), words.wishes)

def _sort_pieces(words, pieces, is_short):
    """The terms that are understood, the remarks, and the pieces of a further task; None if there is anything else."""
    understood, remarks = [], []
    for at, piece in enumerate(pieces):
        if _is_understood(piece):
            understood += piece
            continue
        if piece[0].kind in _CONJUNCTIONS and _has(understood, *_AGREEING):
            return struct(understood = understood, remarks = remarks, further = pieces[at:])
        yes, rest = _split_off_yes(words, piece, is_short)
        if not _is_remark(words, rest):
            return None
        understood += yes
        remarks.append(rest)
    return struct(understood = understood, remarks = remarks, further = [])

def _sets_a_condition(further, is_short):
    """Whether a further task comes before the action, as in "and run the tests, then push"."""
    first = further[0]
    if is_short and (len(further) > 1 or _has(first, "timing")):
        return True  # a short reply is also read where the action's verbs are not known
    if first[1].kind == "timing" or _has(first, "verb") and _has(first, "timing"):
        return True
    return any([_has(piece, "verb", "go") for piece in further[1:]])

def _agrees(words, parts, is_short):
    if parts.further and _sets_a_condition(parts.further, is_short):
        return False
    if _has(parts.understood, *_PLAIN):
        return True
    if _has(parts.understood, "yes"):
        return all([text.first_of(_spoken(remark), words.assurances) for remark in parts.remarks])
    adds_nothing = not parts.further or is_short and parts.further[0][0].kind == "join"
    return _has(parts.understood, "ok") and adds_nothing and not parts.remarks

def _leads_with(clause, *kinds):
    return _has([term for term in clause if term.kind != "padding"][:1], *kinds)

def _may_agree(words, reply, clauses):
    if _leads_with(clauses[0], "no"):
        return False
    if any([_leads_with(clause, "near", *_AGREEING) for clause in clauses if not _asks(words, clause[:1])]):
        return True
    if any([_has(clause, "question") and clause[0].kind == "question" for clause in clauses]):
        return False
    is_slip = text.length(reply) <= _SLIP_LENGTH and not _has(clauses[0], "hedge", "question")
    return is_slip or any([_has(clause, "verb", "verb of some", "go", "yes") for clause in clauses])

def agreement_in(ctx, reply, requests):
    """One of "yes", "always", "maybe" and "". The reply may name the action of the requests."""
    words, reply = ctx.settings.rulings, reply.strip()
    said = re.sub(words.report_back, "", text.cut(reply, words.max_sentence_length))
    clauses = clauses_of(ctx, said, requests)
    if not clauses:
        return ""
    length = text.length(reply)
    is_guarded = any([_asks(words, clause) or _has(clause, "hedge", "no") for clause in clauses])
    if length <= words.max_sentence_length and not is_guarded:
        is_short = length <= words.max_length
        parts = _sort_pieces(words, _pieces(clauses), is_short)
        if parts and _agrees(words, parts, is_short):
            return "always" if _has(parts.understood, "always") else "yes"
    return "maybe" if _may_agree(words, reply, clauses) else ""

def is_outright_yes(ctx, reply, requests):
    """Whether an agreeing reply is `y` or the like with nothing added, or names the action itself."""
    terms = [term for clause in clauses_of(ctx, reply, requests) for term in clause]
    if not terms or _has(terms, ""):
        return False
    return terms[0].word in ctx.settings.rulings.yes_as_first_word or _has(terms, "verb", "always")
