"""Reads a short prompt as a ruling. The words are settings, under [rulings]."""

_CLAUSE_MARKS = "，,。.：:！!；;、~～\n"

def _clauses(prompt):
    for mark in _CLAUSE_MARKS.codepoints():
        prompt = prompt.replace(mark, ",")
    return [clause for clause in [text.one_line(piece) for piece in prompt.split(",")] if clause]

def _consists_of(clause, words, fillers):
    """Whether the clause is some of words, with nothing but fillers around them."""
    known = sorted(words + fillers, key = lambda word: -len(word))
    found = False
    for _ in range(len(clause)):
        fits = [w for w in known if clause.startswith(w) and (text.has_han(w) or not clause[len(w):len(w) + 1].isalnum())]
        if not fits:
            break
        found = found or fits[0] in words
        clause = clause[len(fits[0]):].strip()
    return found and not clause

def _hedged(words, prompt):
    """Whether anything in the prompt, beside its yes, negates or limits it."""
    for phrase in sorted(words.yes, key = lambda word: -len(word)):
        if text.first_of(phrase, words.hedges):
            prompt = prompt.replace(phrase, " ")  # "no problem", "没问题"
    return text.first_of(prompt, words.hedges) != None

def _yes_or_no(words, prompt, clauses):
    refusing = [_consists_of(clause, words.no, words.fillers) for clause in clauses]
    if refusing[0] or refusing[-1]:
        polite = [no or _consists_of(clause, words.fillers, []) for no, clause in zip(refusing, clauses)]
        return "no" if all(polite) else "decline"
    if _consists_of(clauses[0], words.decline, words.fillers):
        return "decline"
    if _hedged(words, prompt):
        return ""
    if any([_consists_of(clause, words.yes, words.fillers) for clause in (clauses[0], clauses[-1])]):
        return "yes"
    return "yes" if clauses[0].split(" ")[0] in words.yes_as_first_word or clauses[-1].split(" ")[-1] in words.yes_as_last_word else ""

def ruling_in(ctx, prompt):
    """One of yes, no, decline, stop, lift, pardon, more, credit and "". Whether it is awaited is not asked here."""
    words = ctx.settings.rulings
    prompt = prompt.strip().lower().replace("’", "'")
    if text.length(prompt) > words.max_length or text.first_of(prompt, words.questions):
        return ""
    clauses = _clauses(prompt.strip("\"'`*").removeprefix("“").removesuffix("”").removeprefix("「").removesuffix("」"))
    if not clauses:
        return ""
    for order in ("lift", "stop", "more", "pardon"):
        if _consists_of(" ".join(clauses), words[order], words.fillers + words.order_fillers):
            return order
    if text.first_of(prompt, words.pardon_anywhere) and not _hedged(words, prompt):
        return "pardon"
    ruling = _yes_or_no(words, prompt, clauses)
    if not ruling and _consists_of(clauses[0], words.credit, words.fillers + words.yes):
        return "credit"
    return ruling
