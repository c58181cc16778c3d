"""Checks an agent's claim that the human authorised something."""

load("//base/record.star", "add_step", "task_steps")

_redact = lazy("//base/redact.star", "redact")

_LONGEST_WHOLE = 8192

# The ways to quote, the likeliest first. An apostrophe opens nothing.
_QUOTATIONS = [
    r'「([^」]{2,120})」|“([^”]{2,120})”|"([^"]{2,120})"|『([^』]{2,120})』',
    r"\B['‘](.{2,120}?)['’]\B|`([^`]{2,120})`|\n> *([^\n]{2,120})",
]
_CLAUSE_END = r"[,，。;；!！?？\n]|\.(?:\s|$)"

def authorises(ctx, words):
    settings = ctx.settings.authorisation
    return text.first_of(words, settings.words) or text.first_of(words, settings.waivers)

def keep_instruction(ctx, prompt):
    """The record cuts a long prompt, so it is given the lines that authorise."""
    if len(prompt) > _LONGEST_WHOLE and authorises(ctx, prompt):
        lines = [_redact(line) for line in prompt.splitlines() if authorises(ctx, line)]
        add_step(ctx, "prompt", key = task_steps(ctx, "prompt")[-1]["key"], authorising = "\n".join(lines))

def _quotation(claim):
    for pattern in _QUOTATIONS:
        found = re.search("(?s)^.{0,60}?(?:%s)" % pattern, claim)
        if found:
            return re.sub(r"[\s.,。，!！]+$", "", "".join(found[1:]))
    return ""

def _names_clause(ctx, claim):
    labels = "|".join([re.escape(label) for label in ctx.settings.authorisation.basis_labels])
    return re.test(r"(?i)(?:%s)\**\s*[:：][\s*]*[^\s*]" % labels, claim)

def looks_like_claim(ctx, claim):
    return authorises(ctx, _quotation(claim)) or _names_clause(ctx, claim)

def verify(ctx, claim):
    """Returns the quoted words and the key of the flaw in the claim, which is "" if it is valid."""
    quotation = _quotation(claim)
    if not quotation:
        return "", "flaw-no-quotation"
    clauses = _clauses_around(ctx, quotation)
    if not authorises(ctx, quotation):
        return quotation, "flaw-not-authorising"
    if not clauses:
        return quotation, "flaw-not-said"
    if any([_is_negated(ctx, clause) for clause in clauses]):
        return quotation, "flaw-negated"
    if not _names_clause(ctx, claim):
        return quotation, "flaw-no-clause"
    return quotation, ""

def _clauses_around(ctx, quotation):
    """The human's whole clauses that the quotation was cut from, so that a dropped "not" shows."""
    pattern = "(?i)" + r"[\s　]*".join([re.escape(letter) for letter in "".join(quotation.split()).codepoints()])
    for prompt in reversed(task_steps(ctx, "prompt")):
        around = re.split(pattern, prompt.get("authorising", prompt["text"]))
        if len(around) > 1:
            before, after = re.split(_CLAUSE_END, around[-2])[-1], re.split(_CLAUSE_END, around[-1])[0]
            return re.split(_CLAUSE_END, before + quotation + after)
    return []

def _is_negated(ctx, clause):
    settings = ctx.settings.authorisation
    clause = clause.lower().replace("’", "'")
    for phrase in list(settings.waivers) + list(settings.not_negations):
        clause = clause.replace(phrase, " ")
    for word in settings.words:
        if text.first_of(clause, [word]):
            before = clause.partition(word)[0]
            if text.first_of(before, settings.prohibitions) or text.first_of(text.tail(before, 3), settings.negations):
                return True
    return False
