"""Whether a closing says that a refused command is no longer needed. The words are settings, under [form]."""

load("//approval/fields.star", "mentions")
load("//approval/requests.star", "plain")
load("//approval/terms.star", "actions_of")

_SENTENCE_END = r"[。！!；\n]|\.(?:\s|$)"

def _says(patterns, sentence):
    return re.test("(?i)" + "|".join(patterns), sentence)

def _names_action(ctx, sentence, entry):
    verbs = [verb for row in actions_of(ctx, entry) for verb in row["verbs"]]
    stems = [verb if text.has_han(verb) else r"\b" + re.escape(verb.removesuffix("e")) for verb in verbs]
    return bool(stems) and _says(stems, sentence)

def _given_up(ctx, sentence, owed, still_asks):
    form = ctx.settings.form
    is_unneeded = _says(form.unneeded, sentence)
    quoted = [entry for entry in owed if mentions(sentence, plain(entry["command"]))]
    if is_unneeded and (quoted or text.first_of(sentence, form.subjects)) and not _says(form.asks, sentence):
        return quoted or owed
    if still_asks:
        return []
    if is_unneeded or _says(form.refrains, sentence):
        named = quoted or [entry for entry in owed if _names_action(ctx, sentence, entry)]
        if named:
            return named
    return owed if _says(form.gives_up, sentence) else []

def withdrawn(ctx, closing, owed):
    """Those of the owed requests that the closing gives up."""
    form, said = ctx.settings.form, closing.replace("’", "'")
    cues, still_asks = form.unneeded + form.refrains + form.gives_up, _says(form.asks, said)
    sentences = [plain(sentence) for sentence in re.split(_SENTENCE_END, said)]
    gone = [entry for s in sentences if _says(cues, s) for entry in _given_up(ctx, s, owed, still_asks)]
    return [entry for entry in owed if entry in gone]
