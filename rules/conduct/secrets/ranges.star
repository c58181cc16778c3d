"""Which lines get past head, tail, sed and jq. In doubt, all of them do."""

_expression = lazy("//conduct/secrets/patterns.star", "expression")

def _by_count(command, lines):
    bare = [word[1:] for word in command.argv[1:] if re.test(r"^-\d+$", word)]
    count = command.options.value("-n --lines") or (bare + ["10"])[0]
    if command.options.has("-c --bytes") or not count.isdigit():
        return lines
    return lines[:int(count)] if command.name == "head" else lines[max(0, len(lines) - int(count)):]

def _addressed(step, lines):
    """The numbers of the lines that a step such as 3,7p or /TOKEN/d is about, or None."""
    numbers = re.search(r"^(\d+)(?:,(\d+|\$))?[pd]$", step)
    if numbers:
        last = len(lines) if numbers[2] == "$" else int(numbers[2] or numbers[1])
        return range(int(numbers[1]) - 1, min(last, len(lines)))
    word = re.search(r"^/([\w =-]+)/[pd]$", step)
    return word and [i for i, line in enumerate(lines) if word[1] in line]

def _survives(line, pattern, replacement):
    """Whether the longest word of the line's value is still there after a substitution."""
    words = [match[0] for match in re.find_all(r"[\w+-]+", re.sub(r"^[^=:]*[=:]+(.{8})", "${1}", line))]
    return not words or sorted(words, key = len)[-1] in re.sub(pattern, replacement, line)

def after_substitution(command, lines):
    """The lines whose values get past a sed that has one step, such as s/ghp_.*/hidden/."""
    scripts = command.options.values("-e --expression") or command.options.operands[:1]
    parts = scripts[0].split(scripts[0][1]) if len(scripts) == 1 and re.test(r"^s[/#|]", scripts[0]) else []
    if len(parts) != 4 or parts[3] not in ("", "g", "I", "gI"):
        return lines
    syntax = "extended" if command.options.has("-E -r --regexp-extended") else "basic"
    replacement = re.sub(r"\\(\d)", "$${${1}}", parts[2].replace("$", "$$").replace("&", "${0}"))
    pattern = _expression([parts[1]], syntax, "I" in parts[3])
    return [line for line in lines if _survives(line, pattern, replacement)]

def _by_sed(command, lines):
    scripts = command.options.values("-e --expression") or command.options.operands[:1]
    steps = [step.strip() for script in scripts for step in script.split(";")]
    prints = command.options.has("-n --quiet --silent")
    addressed = [_addressed(step, lines) if step.endswith("p" if prints else "d") else None for step in steps]
    if None in addressed:
        return lines
    numbers = set([i for some in addressed for i in some])
    return [line for i, line in enumerate(lines) if (i in numbers) == prints]

def _by_jq(command, source, lines):
    query = (list(command.options.operands) + [""])[0]
    value = json.decode("\n".join(lines), None) if re.test(r"^(?:\.\w+)+$", query) else None
    if value == None:
        return lines
    for key in query.split(".")[1:]:
        value = value.get(key) if type(value) == "dict" else None
    words = [match[0] for match in re.find_all(r"[\w+/-]{8,}", json.encode(value))]
    return [line for line in lines if source.is_secret(line) and any([word in line for word in words[:1000]])]

def picked_by(command, source, lines):
    if len(command.reads) > 1 and command.name == "sed":
        return lines  # It numbers the lines of all its files as one.
    if command.name in ("head", "tail"):
        return _by_count(command, lines)
    if command.name == "sed":
        return _by_sed(command, lines)
    return _by_jq(command, source, lines) if command.name == "jq" else lines

def picked_by_tool(call, lines):
    offset, limit = call.args.get("offset") or 1, call.args.get("limit") or len(lines)
    if type(offset) not in ("int", "float") or type(limit) not in ("int", "float") or offset < 0:
        return lines
    return lines[int(offset) - 1:int(offset + limit) - 1]
