"""What a filter prints, as far as its words tell, for when a shell is about to run it."""

def filtered(command):
    """The text, with what is unknown marked, or None."""
    return _FILTERS[command.spec["filter"]](command, command.options.operands)

def _substitute(command, words):
    """sed with one s command: the replacement is in every line."""
    script = command.options.value("-e --expression") or "".join(words[:1])
    parts = script.split(script[1]) if len(script) > 3 and script[0] == "s" else []
    if len(parts) != 4:
        return command.input
    if command.input and parts[1] == re.escape(parts[1]):
        return command.input.replace(parts[1], parts[2])
    return parts[2].replace("&", "${_}").replace("\\1", "${_}") + ("${_}" if parts[1] == "^" else "")

def _print(_command, words):
    """awk: the string constants of its print, around unknown fields."""
    printed = re.search(r'printf?\b((?:"[^"]*"|[^";}])*)', "".join(words[:1]))
    if not printed:
        return None
    constants = [match[1].replace("\\n", "\n") for match in re.find_all(r'"([^"]*)"', printed[1])]
    return "${_}".join(constants) + "${_}"

def _reverse(command, _words):
    return command.input and "\n".join([line[::-1] for line in command.input.splitlines()])

def _from_hex(command, _words):
    digits = "".join((command.input or "").split())
    if len(digits) > 1 << 16 or not re.test("^([0-9a-fA-F]{2})+$", digits):
        return None
    return "".join([chr(int(digits[i:i + 2], 16)) for i in range(0, len(digits), 2)])

_FILTERS = {
    "hex": _from_hex,
    "print": _print,
    "reverse": _reverse,
    "same": lambda command, _: command.input,
    "substitute": _substitute,
}
