"""Finds the forms of forms.toml in a prompt's sentence. Each class is one character, so a form is a small pattern."""

load("//orders/reader/shapes.star", "ends", "has", "kinds_in", "marks_in", "opens", "spelt")
load("//orders/reader/spans.star", "BOUNDARIES", "clauses_of")
load("//orders/reader/tokens.star", "OBJECTS", "lexicon")

_OWN_CLASSES = ["thing", "deed", "path", "command", "name", "comma", "stop", "end"]

# Every form has one of these.
_CUES = """not never cannot notbe no nor nothing without forbidden offlimits readonly handsoff leave only just
    ask before earlier topic use"""

_WIDTH = 2  # bytes in a class's character

def _translated(names, source):
    parts = [found[0] for found in re.find_all(r"[A-Za-z]+|\{[\d,]+\}|\S", source)]
    return "".join([names[part] if part.isalpha() else "(?:" if part == "(" else part for part in parts])

def _pattern(names, form):
    """Its groups are what stands before the objects, the objects, and the rest of the clause."""
    whole = _translated(names, form)
    before, _, rest = whole.partition("<") if "<" in whole else (whole, "", ">")
    objects, _, after = rest.partition(">")
    closing = "".join([names[kind] for kind in (BOUNDARIES + "end").split()])
    return "^(%s)(%s)(%s)(?:[%s]|%s)" % (before, objects, after, closing, names["REASON"])

def load_grammar(is_folder = lambda name: False, file = None):
    """is_folder says whether a bare word names a folder. file is struct(folder, programs), of an instruction file."""
    rewrites = [row for row in tables.all("order_rewrite") if not (file and row.get("only_prompts"))]
    return struct(
        words = lexicon(tables.all("order_file_word") if file else []),
        wording = tables.get("order_wording", "all"),
        rewrites = rewrites + (tables.all("order_file_rewrite") if file else []),
        is_folder = is_folder,
        file = file,
        names = {},  # the character of each class, and the pattern of each phrase
        forms = [],
        lead_ins = {},  # their tokens
    )

def _prepare_forms(grammar):
    classes, names = _OWN_CLASSES + [row["id"] for row in tables.all("order_word")], grammar.names
    names.update({kind: chr(0x100 + index) for index, kind in enumerate(classes)} | {"any": "."})
    for phrase in sorted(tables.all("order_phrase"), key = lambda phrase: len(phrase["id"])):
        names[phrase["id"]] = "(?:%s)" % _translated(names, phrase["is"])

    names["cannot"] = names["word"]  # It reports a fault.
    grammar.forms.extend([
        struct(row = row, pattern = _pattern(names, form), needs_han = key == "zh")
        for row in sorted(tables.all("order_form"), key = lambda row: row["id"])
        for key in ("forms", "zh")
        for form in row.get(key, [])
    ])

def _is_cut_short(rest):
    """Whether the match stopped inside a list, whose end may limit all of it: "never commit, log or print keys"."""
    kinds = spelt(rest[:16])
    if re.test(r"^comma (?:use|not|never|just|only|run) ", kinds):
        return False
    if re.test(r"^comma (?:or |(?:\w+ ){1,2}(?:comma (?:\w+ ){1,3})*(?:comma )?or )", kinds):
        return True
    goes_on = re.search(r"^(?:comma and|comma|and) (\w+) (\w+) ", kinds)
    is_object = goes_on and goes_on[1] in OBJECTS and goes_on[2] not in ("is", "permit", "modal", "stop")
    return bool(is_object) and not kinds.startswith("comma deed ")

def _is_limited(grammar, rest):
    """Whether what follows makes an exception, or puts the order under a condition."""
    later = clauses_of(rest)
    if not later or rest[0].kind in ("because", "as"):
        return False
    if later[0][0].kind == "if":  # "Don't commit, if in doubt, ask" begins anew.
        return len(later) == 1 or later[0][0].said.lower() not in grammar.wording["supposing"]
    return re.test(r"^(?:except|for|in|only (?:if|for|in)) ", spelt(later[0]))

def _sets_a_case(grammar, clause, boundary):
    """Whether a clause says when the rest of its sentence holds: "in dry-run mode,", "if it fails,", "Releases:"."""
    if has(clause, "if") or opens(clause, "in to for before") or ends(clause, "earlier"):
        return True
    return boundary == "stop" and len(clause) <= 4 and is_narrow(grammar, " ".join([made.said for made in clause]))

def is_narrow(grammar, heading):
    """ "Unless you are asked" narrows nothing, as the guard sees what is asked."""
    wording = grammar.wording
    if not re.test(wording["narrow_heading"], heading) or re.test(wording["general_heading"], heading):
        return False
    return re.test(wording["narrow_heading"], re.sub(tables.get("order_rewrite", "told")["phrase"], "", heading))

def _match_at(grammar, tokens, encoded, start, is_clause, has_han):
    rest = encoded[start * _WIDTH:]
    for form in grammar.forms:
        if (has_han or not form.needs_han) and (is_clause or form.row.get("anywhere")):
            groups = re.search(form.pattern, rest)
            if groups:
                first = start + len(groups[1]) // _WIDTH
                last = first + len(groups[2]) // _WIDTH
                end = last + len(groups[3]) // _WIDTH
                return struct(
                    row = form.row,
                    before = tokens[:start],
                    clause = tokens[start:end],
                    objects = tokens[first:last],
                    after = tokens[end:],
                )
    return None

def matches_in(grammar, tokens):
    """Each clause that fits a form and stands under no condition, with the tokens before and after it."""
    if not has(tokens, _CUES) and "always" not in marks_in(tokens):
        return []
    if not grammar.forms:
        _prepare_forms(grammar)
    encoded = "".join([grammar.names[made.kind] for made in tokens]) + grammar.names["end"]
    has_han = any([text.has_han(made.said) for made in tokens])
    found, taken, clause, is_clause, describes = [], 0, [], True, False
    for index, made in enumerate(tokens):
        if index < taken:
            continue
        if has([made], BOUNDARIES):
            if clause and _sets_a_case(grammar, clause, made.kind):
                break

            # After "it should", a "never" or an "only" goes on describing.
            describes = made.kind != "stop" and (describes or "modal" in kinds_in(clause[1:]))
            clause, is_clause = [], True
            continue
        may_begin = is_clause and (made.kind == "not" or not describes)
        match = None
        if may_begin or made.kind in ("without", "tool", "via") and "if" not in kinds_in(clause):
            match = _match_at(grammar, tokens, encoded, index, may_begin, has_han)
        if match and not _is_cut_short(match.after) and not _is_limited(grammar, match.after):
            found.append(match)
            taken, clause = index + len(match.clause), []
        elif not (is_clause and made.kind in ("lead", "just", "modal", "no")):
            clause.append(made)
            is_clause = False
    return found
