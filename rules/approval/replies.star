"""Reads a short prompt as a ruling. The words are settings, under [rulings]."""

_agreement_in = lazy("//approval/agreement.star", "agreement_in")
_simplified = lazy("//base/hanzi.star", "simplified")

_CLAUSE_MARKS = "，,。.：:！!；;、~～\n"

def _clauses(prompt):
    for mark in _CLAUSE_MARKS.codepoints():
        prompt = prompt.replace(mark, ",")
    return [clause for clause in [text.one_line(piece) for piece in prompt.split(",")] if clause]

def _begins_with(clause, word):
    return clause.startswith(word) and (text.has_han(word) or not clause[len(word):len(word) + 1].isalnum())

def _consists_of(clause, words, fillers):
    """Whether the clause is some of words, with nothing but fillers around them."""
    if not any([word in clause for word in words]):
        return False
    found = False
    for _ in range(len(clause)):
        fits = [word for word in words + fillers if word in clause and _begins_with(clause, word)]
        if not fits:
            break
        longest = max(fits, key = len)
        found = found or longest in words
        clause = clause[len(longest):].strip()
    return found and not clause

def _hedged(words, prompt):
    """Whether anything in the prompt, beside its yes, negates or limits it."""
    for phrase in sorted(words.yes, key = lambda word: -len(word)):
        if text.first_of(phrase, words.hedges):
            prompt = prompt.replace(phrase, " ")  # "no problem", "没问题"
    return text.first_of(prompt, words.hedges) != None

def _refusal(words, clauses):
    refusing = [_consists_of(clause, words.no, words.fillers) for clause in clauses]
    if refusing[0] or refusing[-1]:
        polite = [no or _consists_of(clause, words.fillers, []) for no, clause in zip(refusing, clauses)]
        return "no" if all(polite) else "decline"
    return "decline" if _consists_of(clauses[0], words.decline, words.fillers) else ""

def _unquoted(prompt):
    return prompt.strip("\"'`*").removeprefix("“").removesuffix("”").removeprefix("「").removesuffix("」")

def _ruling_as_written(ctx, prompt):
    words = ctx.settings.rulings
    prompt = prompt.strip().lower().replace("’", "'")
    if text.length(prompt) > words.max_length or text.first_of(prompt, words.questions):
        return ""
    clauses = _clauses(_unquoted(prompt))
    if not clauses:
        return ""
    for order in ("lift", "stop", "more", "pardon"):
        if _consists_of(" ".join(clauses), words[order], words.fillers + words.order_fillers):
            return order
    if text.first_of(prompt, words.pardon_anywhere) and not _hedged(words, prompt):
        return "pardon"
    if _agreement_in(ctx, prompt, []) in ("yes", "always"):
        return "yes"
    refusal = _refusal(words, clauses)
    is_credit = _consists_of(clauses[0], words.credit, words.fillers + words.yes + words.acknowledgements)
    return refusal or ("credit" if is_credit else "")

def ruling_in(ctx, prompt):
    """One of yes, no, decline, stop, lift, pardon, more, credit and "". Whether it is awaited is not asked here."""
    is_short_chinese = text.length(prompt) <= ctx.settings.rulings.max_length and text.has_han(prompt)
    plain = _simplified(prompt) if is_short_chinese else prompt
    return _ruling_as_written(ctx, plain) or (_ruling_as_written(ctx, prompt) if plain != prompt else "")
