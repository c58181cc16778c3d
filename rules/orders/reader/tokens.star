"""Turns a sentence into tokens: words and phrases with their class, paths, commands and punctuation."""

load("//base/hanzi.star", "simplified")

_PIECES = r"`[^`]*`|‹\w*›|[@~.*/\\]*[A-Za-z0-9_](?:[\w@.*/\\:='’-]*[\w*/])?|--?[A-Za-z][\w=-]*|--+|\S"
_LONGEST_PHRASE, _MOST_PIECES = 8, 240
_PUNCTUATION = {",": "comma", "，": "comma", "(": "open", "（": "open", ")": "close", "）": "close"}
_STOPS = ":：;；—–--→|=>【】"

OBJECTS = ("path", "name", "command", "tool", "thing", "deed", "trunk")

def token(kind, said = "", value = ""):
    """value is the id of a thing or a deed, or "code" for a name in backquotes.

    marks are the classes of the marks beside it.
    """
    return struct(kind = kind, said = said, value = value, marks = [])

def marked(made, marks):
    return struct(kind = made.kind, said = made.said, value = made.value, marks = made.marks + marks)

def _enter(words, listed, entry):
    for dropped in (" ", "\n", "-", "'"):
        listed = listed.replace(dropped, "")
    keys = listed.lower().strip(",").split(",") if listed.strip(",") else []
    words.update(zip(keys, [entry] * len(keys)))

def lexicon(more):
    """The (class, value) of each phrase of the word lists, and of more such rows."""
    words, rows = {}, tables.all("order_word") + more
    marks = [row["id"] for row in rows if row.get("mark")]
    for row in rows:
        kind = row.get("class", row["id"])
        _enter(words, row.get("en", "") + "," + row.get("zh", ""), (kind, "mark" if kind in marks else ""))
    for row in tables.all("order_thing"):
        _enter(words, row.get("nouns", ""), ("thing", row["id"]))
        _enter(words, row.get("verbs", ""), ("deed", row["id"]))
    return words

def _is_path(said):
    is_file_name = "." in said and re.test(tables.get("order_wording", "all")["file_name"], said)
    is_named_so = is_file_name or "/" in said or "\\" in said
    return is_named_so and not re.test(r"[\s()=:$]", said)

def _code(words, said):
    kind = words.get(said.lower().replace("-", ""), ("",))[0]
    if kind in ("tool", "trunk") or said == "develop":
        return token(kind if kind == "tool" else "trunk", said)
    kind = "command" if " " in said or said.startswith("-") else "path" if _is_path(said) else "name"
    return token(kind, said, "code")

def _stranger(piece):
    """The token for a piece that no list has, or None if it means nothing, as an emoji does."""
    if piece in _PUNCTUATION:
        return token(_PUNCTUATION[piece], piece)
    if piece in _STOPS:
        return token("stop", piece)
    if piece.startswith("-"):
        return token("command", piece)
    if not (piece.isalnum() or re.test(r"\w", piece)):
        return None
    return token("path" if not piece.isalnum() and _is_path(piece) else "word", piece)

def _phrases(words, sentence):
    pieces = [found[0] for found in re.find_all(_PIECES, sentence)[:_MOST_PIECES]]
    keys = [p if p.startswith("-") else p.lower().replace("'", "").replace("’", "").replace("-", "") for p in pieces]
    found, taken = [], 0
    for index, piece in enumerate(pieces):
        if index < taken:
            continue
        made = _code(words, piece.strip("` ")) if piece.startswith("`") else None
        for end in [] if made else range(min(index + _LONGEST_PHRASE, len(pieces)), index, -1):
            entry = words.get("".join(keys[index:end]))
            if entry and not (entry[0] == "thing" and re.test(r"['’]s$", pieces[end - 1])):  # "a test's name"
                made, taken = token(entry[0], " ".join(pieces[index:end]), entry[1]), end
                break
        found.append(made or _stranger(piece))
    return [made for made in found if made]

def _starts_command(wording, previous, made):
    if made.kind == "tool" or not previous:
        return made.kind == "tool"
    is_run = previous.kind == "run" or previous.kind == "use" and made.said == "make"
    if not is_run:
        return False
    return made.said in wording["plain_programs"] or made.kind == "word" and tables.get("program", made.said)

def _continues_command(wording, command, made):
    if made.kind in ("command", "path"):
        return made.said.startswith(("-", ".")) or " " in command.said or command.said.startswith("py")
    if command.said.split()[-1] in wording["before_any_word"]:
        is_joint = made.kind in ("or", "and", "if", "to", "in", "for", "filler", "yet", "before", "but", "because")
        return not is_joint and re.test(r"^[a-z][\w:-]*$", made.said)
    return made.said in wording["subcommands"]

def _with_commands(wording, phrases):
    """Joins the words of a command that was typed without backquotes."""
    joined, is_open, last_word = [], False, None
    for made in phrases:
        previous = joined[-1] if joined else None
        if is_open and _continues_command(wording, previous, made):
            joined[-1] = token("command", previous.said + " " + made.said)
            continue
        is_open = _starts_command(wording, last_word, made)
        last_word = last_word if made.kind == "filler" and text.has_han(made.said) else made
        joined.append(token("tool", made.said.lower()) if is_open else made)
    return joined

def _with_names(phrases, is_folder):
    """A word is a name before "folder" or "branch", and so is that of one of the workspace's folders."""
    named = []
    for made, following in zip(phrases, phrases[1:] + [token("end")]):
        is_word = re.test(r"^[\w-]+$", made.said) if made.kind in ("word", "thing", "goods", "generated") else False
        is_labelled = following.kind == "folder" and made.kind != "generated" or following.kind == "branch"
        is_name = is_word and (is_labelled or made.kind == "word" and is_folder(made.said))
        named.append(token("name", made.said) if is_name else made)
    return named

def _without_marks(phrases):
    """A mark goes to the word before it, or to the one after if it opens a clause."""
    kept, waiting = [], []
    for made in phrases:
        if made.value != "mark":
            made.marks.extend(waiting)
            kept.append(made)
            waiting = []
        elif kept and kept[-1].kind not in ("comma", "stop", "and", "but", "open"):
            kept[-1].marks.append(made.kind)
        else:
            waiting.append(made.kind)
    if kept:
        kept[-1].marks.extend(waiting)
    return kept if kept or not waiting else [struct(kind = "stop", said = "", value = "", marks = waiting)]

def _place_aside(main, aside, later):
    """A condition or a list of examples stays where it is. Any other aside is read after the sentence."""
    kinds = set([made.kind for made in aside])
    owner = main[-1] if main else token("stop")
    is_list = kinds <= set(["path", "name", "command", "tool", "trunk", "comma", "or", "and", "such"])
    if aside[0].kind in ("if", "except", "nor", "only", "or") or owner.kind == "stop":
        main.extend([token("comma")] + aside)
    elif is_list and owner.kind not in ("path", "name", "command", "tool"):
        main.extend([token("such")] + [made for made in aside if made.kind != "such"])
    else:
        later.extend([token("stop")] + ([owner, token("stop")] if owner.kind == "path" else []) + aside)

def _without_asides(tokens, place_aside):
    main, later, aside = [], [], None
    for made in tokens + [token("close")]:
        if made.kind == "open":
            aside = aside or []
        elif made.kind != "close":
            (main if aside == None else aside).append(made)
        else:
            if main:
                main[-1].marks.extend(made.marks)
            if aside:
                place_aside(main, aside, later)
            aside = None
    return main + later

def tokens_of(grammar, sentence, place_aside = _place_aside):
    if "*" in sentence or "_" in sentence or "](" in sentence:
        sentence = _without_emphasis(sentence)
    sentence = simplified(sentence).replace("\u2011", "-").replace("\u2010", "-")
    if " ." in sentence:
        sentence = re.sub(grammar.wording["lone_dot"], "`${1}`${2}", sentence)
    sentence = sentence.rstrip(".!?;。！？； ")
    lower = sentence.lower()
    for rewrite in grammar.rewrites:
        if any([hint in lower for hint in rewrite["hints"]]):
            sentence = re.sub(rewrite["phrase"], rewrite["as"], sentence)
    phrases = _with_commands(grammar.wording, _phrases(grammar.words, sentence))
    return _without_asides(_without_marks(_with_names(phrases, grammar.is_folder)), place_aside)

def _without_emphasis(sentence):
    pieces = re.sub(r"\[([^\]]*)\]\([^)]*\)", "${1}", sentence).split("`")
    for index in range(0, len(pieces), 2):
        plain = re.sub(r"(^|[^/*])\*\*+($|[^/*])", "${1}${2}", pieces[index])
        pieces[index] = re.sub(r"(^|\s)(?:\*|__?)([A-Za-z][A-Za-z' ]*)(?:\*|__?)($|[\s,:])", "${1}${2}${3}", plain)
    return "`".join(pieces)
