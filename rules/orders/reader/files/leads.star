"""What the headings and lines above a block make of it: "Never run:", "Before you commit", "On Windows"."""

load("//orders/reader/changing.star", "CHANGING")
load("//orders/reader/files/checks.star", "deeds_due", "is_doubtful")
load(
    "//orders/reader/files/classes.star",
    "CODE",
    "CONDITIONS",
    "ENDS",
    "JOINTS",
    "NEGATIONS",
    "PREPOSITIONS",
    "VERBS",
    "VERDICTS",
    "wording",
)
load("//orders/reader/files/narrowing.star", "ALWAYS", "CASE", "TOPIC", "case_before", "case_of_title", "narrowing")
load("//orders/reader/files/words.star", "words_of")
load("//orders/reader/shapes.star", "ends", "fits", "has", "marks_in", "only_has", "opens")
load("//orders/reader/spans.star", "index_of", "index_past", "joined", "up_to", "without")
load("//orders/reader/tokens.star", "marked", "token")

_LONGEST_LABEL = 30

def _implied_verbs(tokens):
    if has(tokens, "branch"):
        return [token("deed", "", "push"), token("to")]
    if any([made.said.lower() in wording()["commands"] for made in tokens]):
        return [token("run")]
    return [token("edit")] if has(tokens, "files folder readonly offlimits handsoff generated protected") else []

def _forbids_its_items(said, before, trigger, verbs, objects):
    """ "Don't forget:", "Plugins must not:", "Docker not running", "Do and don't" and "Read-only commands" do not."""
    if trigger.kind == "nor" and (before or objects and not verbs):
        return False
    if trigger.kind in ("readonly", "protected"):
        return only_has(objects, "files folder generated general branch or and")
    is_both = not without(verbs, "do") and re.test(wording()["turning"], said.replace(trigger.said, "X"))
    has_a_subject = before and not ends(before, "files folder we stop")
    is_of_another = trigger.kind == "never" and " " in trigger.said and has_a_subject
    has_another_verb = not verbs and opens(objects, "word look just needs modal") and trigger.kind != "forbidden"
    is_reversed = has_another_verb or has(verbs, "spare")
    return not (is_both or is_reversed or is_of_another and not re.test(wording()["the_agent"], said))

def _prefix(grammar, said, tokens):
    """The words that a forbidding lead-in puts before each of its items, or []."""
    before = up_to(tokens, NEGATIONS + "notbe forbidden offlimits readonly protected nor")
    rest = tokens[len(before):]
    has_its_object = has(rest, "path name command") or fits(rest, "tool (?:$|(?:or|and|comma|stop) )")
    if not rest or has_its_object or has(before, "path name command") and not has(before, "via from"):
        return []
    scope = up_to(rest[2 if opens(rest[1:], "to") else 1:], ENDS)
    verbs = scope[:index_past(scope, VERBS + JOINTS)]
    objects = scope[len(verbs):]
    goes_on = has(objects, CHANGING + "run use") and has(objects, JOINTS)  # "Never edit these; change the following:"
    turns = goes_on or has(rest[index_of(rest, ENDS):], VERBS + "via permit")
    tail = objects[index_of(objects, PREPOSITIONS + CONDITIONS):]
    tail = tail[3:] if fits(objects, "^(?:files|anything|code) in these (?:folder|files) ") else tail
    is_narrow = CASE in (narrowing(tail), case_before(grammar, before))
    if turns or is_narrow or not _forbids_its_items(said, before, rest[0], verbs, objects):
        return []
    marks = list(marks_in(tokens) - set(["new", "yet"]))
    named = joined([[made] for made in without(verbs, JOINTS + "do")], "or")
    return [marked(token("not"), marks)] + (named or _implied_verbs(tokens))

def _tokens(grammar, said):
    if not (text.first_of(said, wording()["cues"]) or "`" in said or "/" in said):
        return []
    said = re.sub(wording()["checklist"], "before ${1}${2}", said)
    return words_of(grammar, re.sub(wording()["to_avoid"], "forbidden", said))

def _case(grammar, kind, said):
    if kind in ("title", "prose", "item") and not re.test(wording()["supposing"], said):
        return ALWAYS
    return min(case_of_title(grammar, said), TOPIC if kind == "prose" else CASE)

def _read(grammar, lead):
    said, kind = lead.text.strip("#:： "), lead.kind
    tokens = _tokens(grammar, said)
    may_forbid = kind not in ("prose", "item", "comment") or re.test(wording()["pointing"], said)
    prefix = _prefix(grammar, said, tokens) if may_forbid else []
    if kind == "column" and re.test(wording()["wrong_column"], said):
        prefix = prefix or [token("not")]
    is_elective = re.test(wording()["elective"], said) or is_doubtful(tokens)
    is_short = len(said) < _LONGEST_LABEL or re.test(wording()["describing"], said)
    is_neutral = kind == "prose" or kind not in ("item", "comment") and is_short
    return struct(
        text = said,
        tokens = tokens,
        prefix = prefix,
        due = [] if is_elective or prefix else deeds_due(tokens),
        case = _case(grammar, kind, said),
        passes_bans = is_neutral and not re.test(wording()["turning"], said),
        passes_checks = not (is_elective or prefix or kind == "item"),
    )

def setting_of(grammar, block):
    """Returns struct(prefix, due, lead_in, case, topics).

    lead_in is the line that gave the prefix or the deeds due, and topics are sentences that "it" may speak of.
    """
    for lead in block.leads:
        if lead not in grammar.lead_ins:
            grammar.lead_ins[lead] = _read(grammar, lead)
    leads = [grammar.lead_ins[lead] for lead in reversed(block.leads)]
    found, bans, checks = struct(prefix = [], due = [], text = ""), block.is_listed, True
    for lead in leads:
        if bans and lead.prefix or checks and lead.due:
            found = lead
            break
        bans, checks = bans and lead.passes_bans, checks and lead.passes_checks
    case, topics = max([ALWAYS] + [lead.case for lead in leads]), [lead.tokens for lead in leads[:1]]
    return struct(prefix = found.prefix, due = found.due, lead_in = found.text, case = case, topics = topics)

def with_prefix(prefix, item):
    """An item under a forbidding lead-in, as a whole sentence."""
    first, verbs = up_to(item, ENDS), prefix[1:]
    is_whole = opens(first, "no lead permit only") or has(first, NEGATIONS + VERDICTS + "modal")
    if not prefix or not first or is_whole or "always" in marks_in(first):
        return item
    if opens(first, VERBS):
        agrees = not verbs or opens(first, CHANGING) and has(verbs, CHANGING) or first[0].kind == verbs[0].kind
        return prefix[:1] + item if agrees else item
    is_labelled = not has(first, CODE + VERBS) and fits(item[len(first):], r"^stop (?:path|command|tool|name) ")
    return prefix + (item[len(first) + 1:] if is_labelled else item)
