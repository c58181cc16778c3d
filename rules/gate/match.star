"""Matches one command against the signatures of its program."""

meets = lazy("//gate/when.star", "meets")
_is_switched_on = lazy("//gate/risks.star", "is_switched_on")
risk_of = lazy("//gate/describe.star", "risk_of")

# What makes any program harmless, unless its row has a list of its own.
_HARMLESS = ["--help", "-?", "/?", "-WhatIf", "--dry-run", "--dryrun"]

def match_command(ctx, command, signatures):
    """The risk of the first signature in force that matches, or of one that is a red line."""
    return match_any(ctx, command, [signature for signature in signatures if _is_switched_on(ctx, signature)])

def match_any(ctx, command, signatures):
    options, found = command.options, None
    for signature in signatures:
        operands = options.after(signature["subcommand"]) if "subcommand" in signature else options.words
        if operands == None or not _fits(ctx, command, signature, operands):
            continue
        if _harmless(command, signature):
            return found
        risk = risk_of(ctx, command, signature, operands)
        if not found or risk.redline and not found.redline:
            found = risk
    return found

def _harmless(command, signature):
    options, first = command.options, command.argv[0]
    if options.has(command.spec.get("harmless", _HARMLESS)):
        return True
    if not options.words and options.has(["--version"] + command.spec.get("version", [])):
        return True
    if options.words[:1] == ["help"] and "writes" not in command.spec:
        return True

    # ./scripts/reboot shares only its name with the program, and is judged as a script.
    by_name_alone = not [key for key in ("subcommand", "flag", "operand", "when") if key in signature]
    return by_name_alone and first.startswith(("./", "../")) and "bin/" not in first

def _settings(options):
    """Each flag that was given, as FLAG=VALUE."""
    return [flag + "=" + value for flag in set(options.flags) for value in options.values(flag)]

def _fits(ctx, command, signature, operands):
    options = command.options
    for key in ("flag", "also_flag"):
        if key in signature and not options.has(signature[key]):
            return False
    if options.has(signature.get("unless_flag")) or options.after(signature.get("unless_subcommand")) != None:
        return False
    if "operand" in signature and not shell.like(signature["operand"], operands):
        return False
    if "unless_operand" in signature and shell.like(signature["unless_operand"], operands):
        return False
    if "value" in signature and not shell.like(signature["value"], options.values(signature["flag"])):
        return False
    if "also_operand" in signature and not shell.like(signature["also_operand"], operands):
        return False
    if "unless_value" in signature and shell.like(signature["unless_value"], _settings(options)):
        return False
    if "env" in signature and not shell.like(signature["env"], ["=".join(pair) for pair in command.env.items()]):
        return False
    if "written_as" in signature and not shell.like(signature["written_as"], command.argv[0]):
        return False
    return all([meets(ctx, name, command, operands) for name in signature.get("when", [])])
