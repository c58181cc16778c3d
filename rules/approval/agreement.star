"""Whether a reply agrees: it opens with a yes that the rest leaves standing, or says nothing else.

Each piece of the rest must be known to be harmless, since no list holds every way to put a reservation. A missed yes
costs one `y`, a false one more.
"""

load("//approval/additions.star", "assures", "is_other_work", "is_remark")
load("//approval/reservations.star", "asks", "has", "has_reservation", "is_added", "is_understood")
load("//approval/terms.star", "clauses_of")

_AGREEING = ("yes", "go", "ok", "always", "verb")
_PLAIN = ("go", "always", "verb")

# A reply of so few characters that is no known word may be a slip of the hand, or another language's yes.
_SLIP_LENGTH = 4

def _split_off_yes(words, piece, is_short):
    """A yes and the words that stand against it with no comma, as pieces of their own."""
    if len(piece) == 1 or is_understood(words, piece):
        return [piece]
    if piece[0].word in words.yes_as_first_word:
        is_a_letter = len(piece[0].word) == 1 and not piece[1].kind and not text.has_han(piece[1].word)  # "y axis"
        return [piece] if is_a_letter else [piece[:1], piece[1:]]
    if is_short and piece[-1].word in words.yes_as_last_word:
        return [piece[:-1], piece[-1:]]
    return [piece]

def _pieces(words, clauses, is_short):
    """The clauses, cut again before each conjunction."""
    pieces = []
    for clause in clauses:
        pieces.append([])
        for term in clause:
            is_trailing = term == clause[-1] and term.word in words.trailing_sequels and has(pieces[-1], "")
            if pieces[-1] and not is_trailing and (term.kind in ("join", "sequel") or term.word in words.reasons):
                pieces.append([])
            pieces[-1].append(term)
    return _split_off_yes(words, pieces[0], is_short) + pieces[1:]

def _agreeing_terms(words, pieces):
    """The terms that say yes, or [] if the reply as a whole does not."""
    understood, is_further, follows_a_task, changes_the_subject = [], False, False, False
    for piece in pieces:
        has_agreed = has(understood, *_AGREEING)
        if is_understood(words, piece):
            if follows_a_task and has(piece, "verb", "go") and not has(understood, "verb"):
                return []  # "yes, run the tests and then push"

            # After "ok", a bare "then" means "in that case".
            is_further = is_further or has_agreed and piece[-1].kind in ("join", "sequel") and piece[-1].word != "then"
            understood += piece
            continue
        is_added_here = has_agreed and is_added(words, piece)
        if has_reservation(words, piece, is_further or is_added_here):
            return []
        if assures(words, piece):
            continue
        if not (has_agreed and is_other_work(words, piece, is_further)):
            return []
        is_further = is_further or is_added_here and (piece[0].word != "then" or has(understood, "yes", *_PLAIN))
        follows_a_task = True
        changes_the_subject = changes_the_subject or not (is_further or has(understood, "yes"))
    agrees = has(understood, *_PLAIN) or has(understood, "yes", "ok") and not changes_the_subject
    return understood if agrees else []

def _leads_with(clause, *kinds):
    return has([term for term in clause if term.kind != "padding"][:1], *kinds)

def _may_agree(words, reply, clauses):
    if _leads_with(clauses[0], "no"):
        return False
    if any([_leads_with(clause, "near", *_AGREEING) for clause in clauses if not asks(words, clause[:1])]):
        return True
    if any([has(clause, "question") and clause[0].kind == "question" for clause in clauses]):
        return False
    is_slip = text.length(reply) <= _SLIP_LENGTH and not has(clauses[0], "hedge", "question")
    return is_slip or any([has(clause, "verb", "verb of some", "go", "yes") for clause in clauses])

def agreement_in(ctx, reply, requests):
    """One of "yes", "always", "maybe" and "". The reply may name the action of the requests.

    With no request to hold the rest against, only a reply that says nothing else is a yes.
    """
    words, reply = ctx.settings.rulings, reply.strip()
    clauses = clauses_of(ctx, text.cut(reply, words.max_sentence_length), requests)
    if not clauses:
        return ""
    length = text.length(reply)
    pieces = _pieces(words, clauses, length <= words.max_length)
    is_bare = all([is_understood(words, p) or is_added(words, p) or is_remark(words, p) for p in pieces])
    agreeing = _agreeing_terms(words, pieces) if length <= words.max_sentence_length and (requests or is_bare) else []
    if agreeing:
        return "always" if has(agreeing, "always") else "yes"
    return "maybe" if _may_agree(words, reply, clauses) else ""

def is_outright_yes(ctx, reply, requests):
    """Whether an agreeing reply is `y` or the like with nothing added, or names the action itself."""
    terms = [term for clause in clauses_of(ctx, reply, requests) for term in clause]
    if not terms or has(terms, "", "carefree"):
        return False
    return terms[0].word in ctx.settings.rulings.yes_as_first_word or has(terms, "verb", "always")
