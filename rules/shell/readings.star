"""Reads a command line both ways where a flag that its row does not list may take a value.

In `tool --zone eu delete` the subcommand may be `eu` or `delete`. A word that the rules know
in its place is never taken for a value, so `git --odd log push` stays a log.
"""

load("//shell/programs.star", "SHELLS", "describe", "subcommand_of")

def _readings(command):
    return shell.readings(command, describe(command.dialect, command.program)[1], subcommand_of)

def _is_common_value(ctx, word):
    return shell.like(ctx.settings.risk.common_values, word)

def _phrases(ctx, command, row):
    """Every subcommand of this program that a row or a signature names."""
    phrases = row.get("looks", []) + row.get("mutates", []) + ctx.settings.risk.common_subcommands
    for signature in tables.find("signature", "program", command.name):
        phrases = phrases + signature.get("subcommand", [])
    return phrases

def _known_words(ctx, options, phrases):
    """The leading operands that the rules know as a subcommand."""
    known = options.words[:max(len(options.subcommands), options.depth(phrases))]
    for i, word in enumerate(known):
        if _is_common_value(ctx, word):
            return known[:i]
    return known

def likeliest(ctx, command, row):
    """The reading that knows most of the subcommand, without dropping what an earlier one knew."""
    phrases = _phrases(ctx, command, row)
    readings = _readings(command)
    best, known = readings[0], _known_words(ctx, readings[0], phrases)
    for reading in readings[1:]:
        words = _known_words(ctx, reading, phrases)
        if len(words) > len(known) and words[:len(known)] == known:
            best, known = reading, words
    return best

def _lead(options):
    """The operand that begins what a wrapper runs, or ""."""
    spec = options.grammar
    for word in options.operands[spec.get("skip", spec.get("own_operands", 0)):]:
        if word != "--" and not re.test(r"^\w+=", word):
            return word
    return ""

def _interprets(options):
    """Whether an interpreter has been given its code."""
    spec, lead = options.grammar, _lead(options)
    for role in ("code", "inline", "module", "file", "from_input"):
        if options.has(spec.get(role)):
            return True
    has_suffix = "." in lead and tables.find("language", "suffixes", lead.rpartition(".")[2].lower())
    return lead == "-" or bool(has_suffix)

def _runs_known(ctx, options):
    spec = options.grammar
    if spec["runs"] == "script":
        return _interprets(options)
    if options.has(spec.get("code")) or options.has(spec.get("final")):
        return True
    return _is_known(options) and not _is_common_value(ctx, _program(options))

def _program(options):
    return shell.program(_lead(options).strip().partition(" ")[0])

def _is_known(options):
    language = options.grammar.get("language", "posix")
    name, row = describe(language, _program(options))
    return bool(row or tables.find("signature", "program", name) or name and language not in SHELLS)

def _may_run(command, options):
    """A known or local program, a command line in one word, or else the input."""
    lead = _lead(options)
    if not lead:
        return command.piped_in or len(command.redirects) > 0
    if options.grammar["runs"] != "script" and _is_known(options):
        return True
    return " " in lead or lead.startswith(("./", "../", "/"))

def other_readings(ctx, command):
    """The further readings in which a wrapper runs something, up to the first that runs a known program."""
    if _runs_known(ctx, command.options):
        return []
    found = []
    for reading in _readings(command):
        if reading.grammar != command.spec or reading.words == command.options.words:
            continue
        if _runs_known(ctx, reading):
            return found + [reading]
        if _may_run(command, reading):
            found.append(reading)
    return found
