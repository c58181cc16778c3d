"""Makes the orders of a ban on a command."""

load("//orders/reader/changing.star", "CHANGING")
load("//orders/reader/files/classes.star", "CODE", "ENDS", "PREPOSITIONS", "VERBS", "WHOLES", "wording")
load("//orders/reader/files/narrowing.star", "ALWAYS", "CASE", "TOPIC", "narrowing")
load("//orders/reader/files/objects.star", "POINTING", "phrases_in")
load("//orders/reader/files/subjects.star", "code_meant")
load("//orders/reader/running.star", "ban_on", "command_in", "rivals_of", "runnables")
load("//orders/reader/shapes.star", "ends", "fits", "has", "only_has", "opens")
load("//orders/reader/spans.star", "index_of", "joined", "those_of", "up_to")
load("//orders/reader/tokens.star", "token")

_PROGRAM = r"^[a-z][a-z\d-]*$"

def _is_flag(made):
    return made.said.startswith("-")

def _command(grammar, ban, made):
    """Where nothing says "run", code is a command if its program is known or it reads like a command line."""
    is_run = any([verb.said.lower() not in grammar.wording["calling"] for verb in those_of(ban.verbs, "run")])
    if made.kind == "thing":
        return "".join(runnables(grammar, [made], is_run and made.value != "commands"))
    if made.kind == "path":
        is_script = re.test(r"\.(?:sh|ps1|bat)$", made.said) or is_run and not made.said.endswith("/")
        return command_in(grammar, made.said, True) if is_script else ""
    is_a_line = made.kind == "command" and not re.test(wording()["no_command"], made.said)
    names = those_of(ban.before, "name")
    has_one = has(ban.before, "command") or any([other.said in grammar.file.programs for other in names])
    is_set_against_one = has_one and re.test(_PROGRAM, made.said)
    is_among_names = names and not has_one  # "`ansible.builtin.copy`, not `copy`"
    is_in_code = not is_run and (has(ban.verbs, "run") or is_among_names and not names[-1].said)
    if is_in_code and re.test(wording()["also_in_code"], made.said):
        return ""  # "Never call `sudo`", "`become: true`, not `sudo`"
    is_program = not is_among_names and (tables.get("program", made.said) or {}).get("activity") in ("runs", "mutates")
    return command_in(grammar, made.said, is_run or is_a_line or is_program or is_set_against_one and not ban.verbs)

def _doubt_of_verb(ban, before, made):
    """How far the words before a command leave open whether it is what they forbid."""
    if ends(before, "from in for to on see as") or has(before, "is wh just only") or fits(before, "word .*run $"):
        return CASE
    if ban.how == "no" and fits(ban.verbs + before, "word (?:such|via) $"):
        return CASE  # "No type errors: `tsc`" says how to find out.
    is_bare = not ban.verbs and (only_has(before, WHOLES) or ends(before, "such via"))
    if is_bare or has(ban.verbs, "run use do pass") or _is_flag(made) and has(ban.verbs, "create work"):
        is_of_some = before and not ends(before, "such via") or ends(before, "via") and has(before, "word")
        return TOPIC if is_of_some else ALWAYS  # "destructive git commands", "a plugin's command through `sh`"
    is_example = ends(before, "such") and "by_hand" not in ban.marks and not has(ban.verbs, CHANGING)
    is_the_means = ends(before, "via use") or is_example
    if has(ban.verbs, "spare needs modal"):  # "Don't skip the linter (`make lint`)"
        return ALWAYS if is_the_means and _is_flag(made) else CASE
    return TOPIC if is_the_means else CASE

def _with_flags(objects):
    """Joins flags and their command that are named apart: "`-f` or `--force` with `git push`"."""
    code = those_of(objects, "command tool")
    flags, commands = [made for made in code if _is_flag(made)], [made for made in code if not _is_flag(made)]
    link = r"(?:command|tool) (?:commands )?(?:via|to|on|when run) (?:command|tool) "
    if not flags or len(commands) != 1 or not fits(objects, link):
        return objects
    whole = [[token("command", commands[0].said + " " + flag.said)] for flag in flags]
    return objects[:objects.index(code[0])] + joined(whole, "or") + objects[objects.index(code[-1]) + 1:]

def _order(ban, phrase, made, said, doubt):
    if _is_flag(made) and fits(ban.before, "^command stop $"):
        said = ban.before[0].said + " " + said  # "`uv sync` - never use `--frozen`"
    order = ban_on(said, "by_hand" in ban.marks) | ({"followed": True} if made.said.endswith(">") else {})
    order |= {"whole": False} if doubt and phrase.after else {}  # A ban on one use leaves looking alone.
    if rivals_of(said) and (has(ban.verbs, "deed create") or "install" in [one.value for one in phrase.after]):
        return order | {"installing": True}
    ways = [said + " " + way.said if _is_flag(way) else way.said for way in ban.spared]
    is_of_all = has(phrase.before + phrase.after, "whole")
    return order | ({"unless": ways} if ways else {}) | ({"alone": True} if is_of_all else {})

def _lists_features(ban):
    """ "No arrays, no `source`" and "no `psql`, no `pg_dump` at runtime" say what a program is like."""
    later = up_to(ban.after, ENDS) if opens(ban.after, "no") else []
    is_among_words = fits(ban.before + later, "no word ") or fits(ban.objects, "^name .*word ")
    return is_among_words or narrowing(later[index_of(later, PREPOSITIONS):])

def _is_told(ban, earlier, order):
    """With no verb, "no X" and "not X" may only describe: "in one process, no docker"."""
    said, command = ban.before or ban.after or earlier, order.get("command", "")
    is_a_setting = fits(ban.before, "^name stop ") and ban.before[0].said not in command  # "`skip-push`: do not push"
    is_a_contrast = not ban.verbs and ban.how in ("never", "nor") and not has(ban.before, "via use run")
    is_of_text = opens(ban.before, "write work") or command in [made.said for made in ban.before]
    if is_a_setting or is_a_contrast and is_of_text:
        return False  # "Write `set`, not `export`", "it's npm, never NPM"
    if ban.verbs or ban.how not in ("no", "nor"):
        return True
    tools = [made.said.lower() for made in those_of(said + earlier, "tool") if made not in ban.objects]
    has_a_rival = set(rivals_of(command.partition(" ")[0])) & set(tools)
    if ban.how == "no":  # "No Node" and "`make test` - fast, no Docker" say what is not needed.
        is_a_line = " " in command and not re.test(wording()["unportable"], command)
        is_an_act = is_a_line or not command or re.test(wording()["no_part"], command)
        is_of_another = has(ban.before[2:], "word name") or opens(ban.before, "command path") or _lists_features(ban)
        return has_a_rival or is_an_act and not is_of_another
    is_in_code = ends(those_of(said, CODE), "name") and not re.test(_PROGRAM, those_of(said, CODE)[-1].said)
    ways = "use via run" if re.test(wording()["also_in_code"], command) else "use via run modal command stop"
    return has(said, CODE) and has(said, ways) and not is_in_code or has_a_rival

def _is_a_plain_word(grammar, ban, made, said):
    return said in grammar.wording["plain_programs"] or made.kind == "name" and not has(ban.verbs, "run")

def _has_other_uses(said, tail):
    """ "Don't use `npm run build` to check types" leaves building alone, as "`pytest` to run tests" leaves nothing."""
    is_purpose = opens(tail, "to for") or tail and text.has_han(tail[0].said) and opens(tail, VERBS)
    is_its_own = has(tail, "run goods topic") or any([made.said[:4].lower() in said for made in tail[1:]])
    is_general_tool = re.test(r"^[a-z]+$", said) and not rivals_of(said) or re.test(wording()["check"], said)
    return is_purpose and is_general_tool and not is_its_own

def command_orders(grammar, ban, sentences):
    objects, orders = _with_flags(ban.objects), []
    if only_has(objects, POINTING) and only_has(ban.verbs, "run use do") and ban.how not in ("no", "nor"):
        objects = code_meant(sentences, CODE if has(ban.verbs + ban.before[-3:], "run") else "command tool")
    phrases = phrases_in(objects)
    last = phrases[-1].after if phrases else []
    ending = last[index_of(last, PREPOSITIONS):]  # It limits the whole list.
    is_prose = not has(ban.verbs, "run") and phrases and not phrases[-1].names  # "Node or Electron APIs"
    for phrase in phrases:
        doubt = CASE if opens(phrase.after, "files code") else narrowing(phrase.after or ending)
        doubt = max(doubt, TOPIC) if is_prose else doubt
        is_some = opens(phrase.names, "thing") and (phrase.before or "by_hand" in ban.marks or doubt)
        named = [(made, _command(grammar, ban, made)) for made in those_of(phrase.names, CODE + "thing") if not is_some]
        is_among_words = not all([said for _, said in named])  # "`update_column` or `touch`"
        for made, said in [pair for pair in named if not (is_among_words and _is_a_plain_word(grammar, ban, *pair))]:
            most = max(doubt, _doubt_of_verb(ban, phrase.before, made))
            is_sure = most == ALWAYS or most == TOPIC and not re.test(wording()["versatile"], said)
            if said and is_sure and not _has_other_uses(said, phrase.after or ending):
                orders.append(_order(ban, phrase, made, said, most))
    return [order for order in orders if _is_told(ban, sentences[-2:][0], order)]
