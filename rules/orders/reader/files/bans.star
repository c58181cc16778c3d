"""Finds what a sentence of an instruction file forbids, however it is put, and says each in one way.

A ban is a struct:

  how             the class of the word that forbids
  verbs, objects  tokens. With no objects, it speaks of something named earlier.
  marks           those of all its words
  spared          the code that follows "except" or "without"
  before, after   the sentence's other tokens
"""

load("//orders/reader/changing.star", "CHANGING")
load("//orders/reader/files/addressing.star", "is_addressed", "is_adverb", "only_describes", "speaks_to_the_agent")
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
    "WHOLES",
    "wording",
)
load("//orders/reader/files/narrowing.star", "is_general")
load("//orders/reader/shapes.star", "ends", "fits", "has", "is_code_list", "marks_in", "only_has", "opens")
load("//orders/reader/spans.star", "divided", "index_of", "index_past", "start_of", "those_of", "up_to", "without")
load("//orders/reader/tokens.star", "marked", "token")

_OF_FILES = ("offlimits", "readonly", "handsoff", "alone", "protected", "appendonly", "lost")

def _scope_end(tokens, start):
    """Past a colon only if a list of code follows, or nothing at all was said before it."""
    end = index_of(tokens, ENDS + NEGATIONS + "nor no", start)
    if opens(tokens[end:], "no") and ends(tokens[:end], PREPOSITIONS):  # "`make -j` with no number"
        return index_of(tokens, ENDS + NEGATIONS, end)
    leads_in = only_has(tokens[start:end], "do commands") or is_code_list(tokens[end + 1:])
    if opens(tokens[end:], "stop") and leads_in and not has(tokens[:end], CODE):
        return index_of(tokens, ENDS + NEGATIONS, end + 1)
    return end

def _in_order(scope):
    """The verb and then its objects, with no colon between. Chinese says where first: 向 main 推送."""
    colon = index_of(scope, "stop")
    if colon < len(scope):
        lead, listed = scope[:colon], scope[colon + 1:]
        link = [] if only_has(lead, VERBS + JOINTS) else [token("such")]
        scope = listed if only_has(lead, "do commands") else lead + link + listed
    scope = scope[([is_adverb(made) or made.kind == "comma" for made in scope] + [False]).index(False):]
    verb = index_of(scope, VERBS)
    end = index_of(scope, "comma", verb)
    return scope[verb:end] + scope[:verb] + scope[end:] if opens(scope, "on from") else scope

def _items(scope):
    """Each (joint, tokens) of a list."""
    items, joint = [], "or"
    for made in scope:
        if made.kind in JOINTS.split():
            joint = made.kind if joint in ("", "comma") else joint
        elif joint:
            items.append((joint, [made]))
            joint = ""
        else:
            items[-1][1].append(made)
    return items

def _is_a_clause(item):
    is_of_files = has(item, "files folder generated anything")
    is_wordy = len(item) > 2 and has(item, CODE) and not opens(item, CODE) and not is_of_files
    is_the_choice = "always" in item[0].marks  # "Never pip, always uv"
    return opens(item, VERBS + "look") or has(item, "is holds modal permit runs") or is_wordy or is_the_choice

def _reached(items, is_listed):
    """The items that the negation reaches. After a comma, only a list that closes with "or" goes on."""
    for index, (joint, item) in enumerate(items):
        joining, closing = ([later for later in items[index + 1:] if later[0] != "comma"] + [("", [])])[0]
        if _is_a_clause(item):  # "Don't guess, read it or ask" is no list.
            is_of_deeds = opens(closing, VERBS) and not opens(items[0][1], "word spare")
            goes_on = joint == "comma" and joining == "or" and (is_of_deeds or len(item) == 1)
        else:
            goes_on = joint == "and" or closing or opens(item, CODE) and len(item) <= 2
        if not (goes_on or is_listed or joint == "or" or opens(item, CONDITIONS)):
            items = items[:index]
            break
    return [made for joint, item in items for made in [token(joint)] + item][1:]

def _is_one_more_noun(objects, item):
    """ "Never mention it in commits or PRs" forbids no pull request, nor "in new or changed files" a change."""
    is_noun = opens(item, "deed") and re.test(wording()["deed_noun"], item[0].said) or item[0].said.endswith("ed")
    return objects and (is_noun or fits(item, "^deed $") and fits(objects, r"\bin |\b(?:to|on) .*deed $"))

def _predicates(scope):
    """Each (verbs, objects). Bare verbs share the objects of the next: "create, edit or delete files"."""
    found = []
    for joint, item in _items(scope):
        is_waiting = found and found[-1][0] and not found[-1][1]
        may_be_a_verb = is_waiting or not found and item[1:]
        has_verb = opens(item, VERBS + "needs modal pass") or opens(item, "word") and may_be_a_verb
        has_verb = has_verb and not (found and _is_one_more_noun(found[-1][1], item))
        if has_verb and is_waiting:
            found[-1] = (found[-1][0] + item[:1], item[1:])
        elif has_verb or not found:
            found.append((item[:1], item[1:]) if has_verb else ([], item))
        else:
            found[-1][1].extend([token(joint)] + item)
    return found or [([], [])]

def _limit(scope, after):
    """The condition or the exception that a ban ends in, or that follows it."""
    if has(scope, CONDITIONS) or opens(after, "because"):
        return scope[index_of(scope, CONDITIONS):]
    for clause in divided(after, ENDS + "comma"):
        if opens(clause, "except") or clause[0].said.lower() == "unless":
            return after[after.index(clause[0]):]
        if fits(clause, r"^only (?:\w+ )?(?:if|when|for) |\b(?:permit|allowed) (?:if|when|for|on|in) "):
            return [token("if")]
    return [token("if")] if opens(after, "but") and has(up_to(after, "stop"), "permit if when") else []

def _with_implied_verb(trigger, verbs, objects, before):
    """Returns (verbs, objects), with the verb that the words around them leave unsaid."""
    edit, earlier = [token("edit")], those_of(before, CHANGING + "run use deed")[-1:]
    if trigger.kind == "untracked":
        return [token("deed", "", "commit")], verbs + objects
    if trigger.kind in _OF_FILES and not has(verbs, CHANGING + "deed run"):
        return ([] if has([trigger], "offlimits handsoff") and has(objects, "command") else edit), verbs + objects
    if verbs or trigger.kind == "no" and not opens(objects, "changes"):
        return verbs, objects
    if not objects and "by_hand" in trigger.marks:  # "Update `go.sum` with `go mod tidy`, not by hand"
        changed = before[before.index(earlier[0]) + 1:] if has(earlier, "edit update") else []
        return edit, up_to(changed, PREPOSITIONS + "comma")
    is_another_file = has(earlier, "edit update") and has(objects, "path") and not opens(objects, "in")
    if is_another_file or has(earlier, "deed") and has(objects, "trunk"):
        return earlier, objects  # "Edit `a`, not `b`"
    are_files = not before and has(objects, "path") and only_has(objects, JOINTS + "path files folder such anything in")
    is_listed = are_files and trigger.kind != "nor" and not re.test(r"\.sh$|^\./.*[^/]$", objects[-1].said)
    is_listed = is_listed and not opens(objects, "in")  # "Keep it in `a`; never in `b`"
    return (edit if is_listed or opens(objects, "changes") else []), objects

def _bans(scope, trigger, before, after):
    whole, scope = scope, _reached(_items(_in_order(scope)), has(scope, "stop"))
    limit = _limit(scope, after) or [made for made in whole if made.said.lower() == "unless"]
    is_exception = fits(limit, r"^(?:except|without) ") and only_has(limit[1:], CODE + WHOLES + JOINTS + "in is stop")
    spared = those_of(limit, CODE) if is_exception else []
    if limit and not spared and not is_general(limit):
        return []
    marks = marks_in([trigger] + scope) | set(["by_hand"] if trigger.kind == "lost" else [])
    bans, shared = [], dict(how = trigger.kind, marks = marks, spared = spared, before = before, after = after)
    for predicate in _predicates(up_to(scope, CONDITIONS)):
        verbs, objects = _with_implied_verb(trigger, predicate[0], predicate[1], before)
        if not (opens(limit, "without") and has(verbs, CHANGING + "deed")):
            bans.append(struct(verbs = verbs, objects = objects, **shared))
    return bans

def _names_a_mistake(before):
    """ "Using `npm` instead of `pnpm`" is no advice to do so."""
    clause = before[start_of(before, len(before), ENDS + "comma"):]
    return opens(clause, VERBS) and clause[0].said.endswith("ing")

def _negated(tokens, index, earlier):
    trigger, before, end = tokens[index], tokens[:index], _scope_end(tokens, index + 1)
    goes_on = ends(before, "and but") or trigger.kind in ("nor", "never") and not opens(tokens[index + 1:], VERBS)
    if goes_on and not re.test(wording()["the_agent"], trigger.said) and not is_addressed(before):
        return []
    if trigger.kind == "nor":
        is_a_contrast = not before or has(before + earlier, CODE + "branch") or fits(before, "^deed $")
        describes = fits(before, r"\bis $|deed it is |\bruns |^(?:thing|path|person) use |^branch from ")
        is_a_state = trigger.said.lower() == "not" and ends(before, CODE) and opens(tokens[index + 1:], VERBS)
        binds = is_a_contrast and not (describes or is_a_state or _names_a_mistake(before) or opens(before, "permit"))
    else:
        binds = speaks_to_the_agent(tokens, index) and not only_describes(trigger, tokens[index + 1:])
    return _bans(tokens[index + 1:end], trigger, before, tokens[end:]) if binds else []

def _is_a_label(tokens, start, index, end):
    """ "Protected files: `a`, `b`" """
    subject, rest = tokens[start:index], tokens[index + 1:end]
    if has(tokens[:index], CODE) or not has(tokens[index:index + 1], "forbidden offlimits readonly protected"):
        return False
    if is_code_list(tokens[end + 1:]):
        return not subject or only_has(rest, WHOLES + "commands branch")
    return not subject and opens(rest or tokens[end + 1:], CODE + VERBS) and not ends(rest, "commands")

def _judged(tokens, index):
    """A verdict follows what it is about: "X must not be edited", "editing X is forbidden", "X - read-only"."""
    trigger, start, end = tokens[index], start_of(tokens, index, ENDS), index_of(tokens, ENDS, index)
    subject, rest = tokens[start:index], tokens[index + 1:end]
    if _is_a_label(tokens, start, index, end):
        end = _scope_end(tokens, index + 1)
        return _bans(tokens[index + 1:end], trigger, tokens[:start], tokens[end:])
    needed = {"alone": "leave", "untracked": "leave", "lost": "changes edit"}.get(trigger.kind)
    if needed and not has(subject, needed):
        return []
    is_a_manner = fits(subject, "^(?:word|thing) .*path $|is (?:word )+$") and not has(subject, "in leave")
    if trigger.kind == "readonly" and is_a_manner:
        return []  # "The server opens `a.db` read-only", "files are mapped read-only"
    subject = subject[:len(subject) - index_past(subject[::-1], "is modal leave as general")]
    if has(subject, "is") or ends(subject, JOINTS):
        opening = start_of(subject, len(subject), JOINTS)
        opening = opening if trigger.kind == "lost" or opens(subject[opening:], "changes edit") else index - start
    else:
        opening = start_of(subject, index_of(subject, CODE), "comma") if has(subject, CODE) else 0
        opening = max(opening, index_of(subject, "comma") + 1) if fits(subject, "^in .*comma ") else opening
    before, subject = tokens[:start + opening], without(subject[opening:], "lead leave modal")
    verbs = rest[:index_past(rest, VERBS + JOINTS)] if trigger.kind == "notbe" else []
    if trigger.kind == "forbidden" and not subject and ends(before, "stop"):
        subject = up_to(tokens, ENDS)
    rest = rest[len(verbs):] if trigger.kind != "lost" else []
    if trigger.kind == "notbe" and not verbs or opens(rest, "word name thing commands goods tool"):
        return []  # It is said of that noun: "read-only helpers".
    rest = up_to(rest, "and comma") + rest[index_of(rest, CONDITIONS, index_of(rest, "and comma")):]
    return _bans(verbs + subject + rest, trigger, before, tokens[end:])

def bans_in(tokens, earlier):
    """earlier are the tokens of the sentence before."""
    for ban in _bans_of(earlier, [])[-1:] if opens(tokens, "same") else []:  # "The same goes for `x`"
        tokens = ban.before + [token("because"), marked(token("not"), list(ban.marks))] + ban.verbs + tokens[1:]
    return _bans_of(tokens, earlier)

def _bans_of(tokens, earlier):
    found, negations, verdicts = [], (NEGATIONS + "no nor").split(), VERDICTS.split()
    for index, made in enumerate(tokens):
        if made.kind in verdicts:
            found += [] if only_describes(made, tokens[index + 1:]) else _judged(tokens, index)
        elif made.kind in negations:
            clause = tokens[start_of(tokens, index, ENDS + "comma"):index]
            is_undone = made.kind == "nor" and has(clause, NEGATIONS)  # "Don't use X instead of Y"
            found += [] if is_undone else _negated(tokens, index, earlier)
    return found
