"""Finds the forms of forms.toml in a sentence's tokens. Each class is one character, so a form is a small pattern."""

load("//orders/reader/tokens.star", "OBJECTS", "lexicon")

BOUNDARIES = ("comma", "stop", "and", "but", "because")
_OWN_CLASSES = ["thing", "deed", "path", "command", "name", "comma", "stop", "end"]
_WIDTH = 2  # bytes in a class's character

def _translated(names, source):
    parts = [found[0] for found in re.find_all(r"[A-Za-z]+|\{[\d,]+\}|\S", source)]
    return "".join([names[part] if part.isalpha() else "(?:" if part == "(" else part for part in parts])

def _pattern(names, form):
    """Its groups are what stands before the objects, the objects, and the rest of the clause."""
    whole = _translated(names, form)
    before, _, rest = whole.partition("<") if "<" in whole else (whole, "", ">")
    objects, _, after = rest.partition(">")
    return "^(%s)(%s)(%s)[%s]" % (before, objects, after, "".join([names[kind] for kind in BOUNDARIES + ("end",)]))

def load_grammar(source, is_folder = lambda name: False):
    """source is "prompt" or "file"; is_folder says whether a bare word names a folder."""
    classes = _OWN_CLASSES + [row["id"] for row in tables.all("order_word")]
    names = {kind: chr(0x100 + index) for index, kind in enumerate(classes)} | {"any": "."}
    for phrase in sorted(tables.all("order_phrase"), key = lambda phrase: len(phrase["id"])):
        names[phrase["id"]] = "(?:%s)" % _translated(names, phrase["is"])

    # "Cannot" forbids in a file of rules, and reports a fault in a prompt.
    names["cannot"] = names["not" if source == "file" else "word"]
    rows = sorted(tables.all("order_form"), key = lambda row: row["id"])
    forms = [
        struct(row = row, pattern = _pattern(names, form), needs_han = key == "zh")
        for row in rows
        if row.get("only_in", source) == source
        for key in ("forms", "zh")
        for form in row.get(key, [])
    ]
    wording = tables.get("order_wording", "all")
    return struct(source = source, words = lexicon(), names = names, forms = forms, wording = wording, is_folder = is_folder, lead_ins = {}, rewrites = tables.all("order_rewrite"))

def kinds_in(tokens):
    return [made.kind for made in tokens]

def marks_in(tokens):
    return set([mark for made in tokens for mark in made.marks])

def clauses_of(tokens):
    clauses = [[]]
    for made in tokens:
        if made.kind in BOUNDARIES:
            clauses.append([])
        else:
            clauses[-1].append(made)
    return [clause for clause in clauses if clause]

def _is_cut_short(rest):
    """Whether the match stopped inside a list, whose end may limit all of it: "never commit, log or print keys"."""
    kinds = " ".join(kinds_in(rest[:16])) + " "
    is_list = re.test(r"^comma (?:or |(?:\w+ ){1,2}(?:comma (?:\w+ ){1,3})*(?:comma )?or )", kinds)
    is_new_clause = re.test(r"^comma (?:use|not|never|just|only|run|deed(?: it| changes| only)? (?:$|and|to)) ?", kinds)
    goes_on = re.search(r"^(?:comma and|comma|and) (\w+) (\w+) ", kinds)
    is_object = goes_on and goes_on[1] in OBJECTS and goes_on[2] not in ("is", "permit", "modal", "stop")
    return bool(is_list or is_object) and not is_new_clause and not (goes_on and kinds.startswith("comma deed ") and not is_list)

def _is_limited(grammar, rest):
    """Whether what follows makes an exception, or puts the order under a condition."""
    later = clauses_of(rest)
    if not later or rest[0].kind == "because":
        return False
    first = later[0][0]
    if first.kind == "if":
        return len(later) == 1 or first.said.lower() not in ("if", "when", "如 果")
    is_turn = "but" in kinds_in(rest[:2]) and grammar.source == "file"
    return is_turn or first.kind in ("except", "for") or kinds_in(later[0][:2]) in (["only", "if"], ["only", "for"], ["only", "in"])

def _sets_a_case(grammar, clause, boundary):
    """Whether a clause says when the rest of its sentence holds: "in dry-run mode,", "if it fails,", "Releases:"."""
    kinds = kinds_in(clause)
    if "if" in kinds or kinds[0] in ("in", "to", "for", "before") or kinds[-1] == "earlier":
        return True
    return boundary == "stop" and len(clause) <= 4 and is_narrow(grammar, " ".join([made.said for made in clause]))

def is_narrow(grammar, heading):
    wording = grammar.wording
    return re.test(wording["narrow_heading"], heading) and not re.test(wording["general_heading"], heading)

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
    encoded = "".join([grammar.names[made.kind] for made in tokens]) + grammar.names["end"]
    has_han = any([text.has_han(made.said) for made in tokens])
    found, taken, clause, is_clause, describes = [], 0, [], True, False
    for index, made in enumerate(tokens):
        if index < taken:
            continue
        if made.kind in BOUNDARIES:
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
