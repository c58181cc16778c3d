"""Turns a sentence of an instruction file into tokens."""

load("//orders/reader/files/classes.star", "CODE", "CONDITIONS", "ENDS", "JOINTS", "NEGATIONS", "wording")
load("//orders/reader/shapes.star", "ends", "fits", "has", "is_code_list", "only_has", "opens")
load("//orders/reader/spans.star", "index_of", "start_of", "up_to")
load("//orders/reader/tokens.star", "marked", "token", "tokens_of")

_NOT_OF_ASKING = CODE + NEGATIONS + "runs we thing run"

def _place_aside(main, aside, later):
    """A condition, a contrast or a list of examples stays where it is. Any other aside is read after the sentence."""
    listed = aside if opens(aside, CODE) else aside[1:]
    if opens(aside, CONDITIONS + "nor only or and") or not main or ends(main, "stop"):
        main.extend([token("comma")] + aside)
    elif not is_code_list(aside) or has(aside, NEGATIONS + ENDS):
        is_about_it = ends(main, CODE) and not has(main[-3:], "from via")
        later.extend([token("stop")] + (main[-1:] + [token("stop")] if is_about_it else []) + aside)
    elif not ends(main, CODE):
        main.extend(aside if opens(aside, "such") else [token("such")] + listed)
    elif opens(aside, "such") or ends(main, "path name") and opens(aside, "path"):
        main.extend([token("or")] + listed)

def _with_reasons(tokens):
    """ "As others may be at work" gives a reason, and "as root" a case."""
    reason = r"^as (?:\w+ ){1,4}(?:is|modal|if|runs) \w"
    return [
        token("because") if made.kind == "as" and fits(up_to(tokens[index:], ENDS + JOINTS), reason) else made
        for index, made in enumerate(tokens)
    ]

def _without_consent(tokens):
    """ "Unless a maintainer asks" becomes the mark told, "ask before" a negation, and "needs approval" a verdict."""
    index = index_of(tokens, "consent")
    if index == len(tokens):
        return tokens
    start, end = start_of(tokens, index, ENDS + "comma"), index_of(tokens, ENDS + NEGATIONS + "comma", index)
    opening = index_of(tokens[:index], CONDITIONS + "needs", start)
    before = index_of(tokens[:end], "before", index)
    if opens(tokens[opening:index], "needs"):
        is_of_a_review = before < end or opens(tokens[start:], "changes")
        is_of_access = index - opening > 3 or opens(tokens[index + 1:], "work word")  # "needs the admin permission set"
        if is_of_a_review or is_of_access:
            return tokens
        return tokens[:opening] + [marked(token("forbidden"), ["told"])] + tokens[end:]
    if opening < index or tokens[index].said == "‹told›":
        return [marked(made, ["told"]) for made in tokens[:opening] + tokens[end:]]
    negation = [marked(token("not"), ["told"])]
    is_of_another = has(tokens[start:before], _NOT_OF_ASKING) or opens(tokens[start:], "person word")
    if before < min(end, index + 6) and not is_of_another:
        return tokens[:start] + negation + tokens[before + 1:]
    is_ask_first = "yet" in tokens[index].marks and only_has(tokens[start:end], "lead consent")
    return tokens[:start] + negation + tokens[end:] if is_ask_first else tokens

def _checked(grammar, made):
    """`edge.from` and "read/write" have only the shape of a path, unless they are on disk."""
    if made.kind in ("path", "command", "name") and re.test(wording()["only_code"], made.said):
        return marked(token("name", "", "code"), made.marks)
    is_choice = made.kind == "path" and not made.value and not re.test(wording()["sure_path"], made.said)
    is_dotted = has([made], "path name word") and re.test(r"^\w[\w.-]*\.[a-z]{4,}$", made.said)
    if not (is_choice or is_dotted):
        return made
    top = grammar.file.folder + "/" + made.said.lstrip("/").partition("/")[0]
    is_path = re.test(wording()["long_ending"], made.said) or files.stat(top)
    return marked(token("path" if is_path else "name" if made.value else "word", made.said, made.value), made.marks)

def _with_subcommands(tokens):
    """A lone word after a program that has subcommands is one: "do not run git send-email"."""
    found = []
    for index, made in enumerate(tokens):
        is_lone = ends(found, "tool") and fits(tokens[index:index + 2], "^word (?:$|comma|or|stop|because|without|if)")
        row = is_lone and tables.get("program", found[-1].said) or {}
        has_them = "subcommands" in row or "looks" in row
        if has_them and has(found, "run use") and re.test(r"^[a-z][a-z-]*[^sy]$", made.said):
            found[-1] = marked(token("command", found[-1].said + " " + made.said), found[-1].marks + made.marks)
        else:
            found.append(made)
    return found

def words_of(grammar, sentence):
    tokens = [_checked(grammar, made) for made in tokens_of(grammar, sentence, _place_aside)]
    return _without_consent(_with_reasons(_with_subcommands(tokens)))
