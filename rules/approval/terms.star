"""Cuts a reply into clauses of known words. The words are settings, under [rulings]."""

load("//base/hanzi.star", "simplified")

_CLAUSE_MARKS = r"[，,。：！!；;、~～…\n（）()—]|[.:]+(?:\s|$)|\s-+\s"
_DECORATION = r"""["`*“”「」\x{FE0F}\x{1F3FB}-\x{1F3FF}]"""
_TOKEN = r"\p{Han}|\p{So}|[?？]|[^\s\p{Han}\p{So}?？]+"
_LONGEST_PHRASE = 6

# Each kind of word, and the settings that list it. Where a word is listed twice, the later kind counts.
_KINDS = [
    ("", ["harmless", "reminders"]),
    ("carefree", ["carefree"]),
    ("padding", ["fillers", "padding"]),
    ("near", ["near_yes"]),
    ("timing", ["timing"]),
    ("join", ["joins", "polite_joins"]),
    ("sequel", ["sequels"]),
    ("question", ["questions"]),
    ("hedge", ["hedges", "limits"]),
    ("no", ["no", "decline"]),
    ("yes", ["yes"]),
    ("go", ["go"]),
    ("ok", ["acknowledgements"]),
    ("always", ["always"]),
]

def _words_in(command):
    """The words by which a person may name the parts of a command: each whole, and each piece of a path."""
    lowered = command.lower()
    return [found[0] for pattern in (r"[^\s\"'`,;()]+", r"[\pL\pN_]+") for found in re.find_all(pattern, lowered)]

def actions_of(ctx, request):
    """The rows of [rulings.actions] that name what the request does."""
    marks = _words_in(request["command"]) + [request["category"]]
    return [row for row in ctx.settings.rulings.actions.values() if any([mark in marks for mark in row["of"]])]

def _objects(ctx, request):
    named = _words_in(" ".join([request["command"]] + [kind["subject"] for kind in request.get("kinds", [])]))
    return set(named + [word for row in actions_of(ctx, request) for word in row["objects"]])

def _vocabulary(ctx, requests):
    """Only what names every one of the requests is a verb or an object, since a yes grants them all."""
    settings, kinds = ctx.settings.rulings, {}
    objects = [_objects(ctx, request) for request in requests]
    verbs = [set([verb for row in actions_of(ctx, request) for verb in row["verbs"]]) for request in requests]
    rows = [row for request in requests for row in actions_of(ctx, request)]
    kinds.update([(word, "") for word in settings.reasons + settings.closing_joins + settings.narrowers])
    kinds.update([(word, "spares") for row in rows for word in row.get("spares", [])])
    for word in _common(objects):
        kinds[word] = "object"
    for kind, lists in _KINDS:
        for name in lists:
            for word in settings[name]:
                kinds[word] = kind
    kinds.update([(word, "carefree") for row in rows for word in row.get("harmless", [])])
    for verb in [verb for some in verbs for verb in some]:
        kinds.update([(form, "verb of some") for form in _forms(verb)])
    kinds.update([(form, "verb") for verb in _common(verbs) for form in _forms(verb)[:2]])
    return kinds

def _forms(verb):
    """The verb, the form for doing it, and the form for having done it."""
    stem = verb + "p" if verb.endswith(("op", "ip")) else verb.removesuffix("e")
    return [verb] if text.has_han(verb) else [verb, stem + "ing", stem + "ed"]

def _with_plain_sequels(ctx, reply, vocabulary):
    """Drops a greeting and a wish to be told afterwards, and makes "once it is pushed" a mere "then"."""
    words = ctx.settings.rulings
    verbs = [re.escape(word) for word, kind in vocabulary.items() if kind.startswith("verb")]
    any_verb = "(?:%s)" % "|".join(sorted(verbs, key = len, reverse = True) or ["done"])
    afterwards = words.afterwards.replace("<verb>", any_verb)
    return re.sub(afterwards, "${1} afterwards ", re.sub(words.report_back, "", re.sub(words.greeting, "", reply)))

def _common(sets):
    return [word for word in sets[0] if all([word in other for other in sets])] if sets else []

def _phrases(tokens):
    """The first token, the first two, and so on."""
    phrases = tokens[:1]
    for before, token in zip(tokens, tokens[1:]):
        phrases.append(phrases[-1] + ("" if text.has_han(before + token) else " ") + token)
    return phrases

def tokens_of(said):
    return [found[0].strip("'") for found in re.find_all(_TOKEN, said)]

def _terms(vocabulary, clause):
    tokens = tokens_of(clause)
    terms, resume_at = [], 0
    for at, token in enumerate(tokens):
        if at < resume_at or not token:
            continue
        phrases = _phrases(tokens[at:at + _LONGEST_PHRASE])
        length = max([n + 1 for n, phrase in enumerate(phrases) if phrase in vocabulary] or [1])
        word = phrases[length - 1]
        terms.append(struct(word = word, kind = vocabulary.get(word, "")))
        resume_at = at + length
    return terms

def clauses_of(ctx, reply, requests):
    """A list of terms for each clause. A term has its `word` and its `kind`, which is "" if it is unknown."""
    vocabulary = _vocabulary(ctx, requests)
    if simplified(reply) != reply:  # a person's own lists may be in traditional characters too
        reply = simplified(reply)
        vocabulary.update(zip(simplified("\n".join(vocabulary)).split("\n"), vocabulary.values()))
    reply = _with_plain_sequels(ctx, re.sub(_DECORATION, "", reply.lower().replace("’", "'")), vocabulary)
    reply = re.sub(r"(\p{Han})[\s\x{3000}]+(\p{Han})", "${1},${2}", reply)  # in Chinese a space is a pause
    clauses = [_terms(vocabulary, text.one_line(clause)) for clause in re.split(_CLAUSE_MARKS, reply)]
    return [clause for clause in clauses if clause]
