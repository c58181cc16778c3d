"""What `rules list` and `rules test` ask of the rules: what is in force, and whether each example holds."""

load("//base/call.star", "imagine")
load("//gate/match.star", "match_any")
load("//gate/risks.star", "is_switched_on", "risks")
load("//sentinel/signals.star", "signals_in")

_TOOLS = {"posix": "Bash", "powershell": "PowerShell", "cmd": "cmd"}

# The key of a row's examples, whether they should match, and the complaint about one that does otherwise.
_EXAMPLES = [("match", True, "does not match: "), ("not_match", False, "must not match, but does: ")]

def _counts_against(ctx, setting, row):
    return ctx.locked(setting) or not ctx.locked("signature." + row["id"])

def _signature_mode(ctx, row, gate):
    if not is_switched_on(ctx, row):
        return "off"
    if gate != "on":
        return gate
    counting = [name for name in ("allow", "gate.scope") if _counts_against(ctx, name, row)]
    is_allowed = "allow" in counting and row["id"] in ctx.settings.allow
    only_irreversible = "gate.scope" in counting and ctx.settings.gate.scope == "irreversible"
    excused = is_allowed or only_irreversible and row.get("reversible")
    return "allowed" if excused and "redline" not in row else "on"

def _modes(ctx, args):
    statutes = {s["name"]: "always" if s["core"] else ctx.mode_of(s["name"]) for s in args["statutes"]}
    gate = statutes.get("high-risk", "off")
    return {
        "statute": statutes,
        "signature": {row["id"]: _signature_mode(ctx, row, gate) for row in tables.all("signature")},
        "profile": {ctx.profile: "fallback"},
    }

def _signature_matches(ctx, row, call):
    """A command reports only its strongest risk, so the signature is also tried alone."""
    commands = [command for outer in call.commands for command in [outer] + outer.inner]
    if any([match_any(ctx, command, [row]) for command in commands if command.name in row["program"]]):
        return True
    return row["id"] in [risk.signature for risk in risks(ctx, call)]

def _signal_matches(_ctx, row, call):
    return row["id"] in [signal["id"] for signal in signals_in(call)]

_MATCHERS = {"signature": _signature_matches, "signal": _signal_matches}

def _try_examples(ctx, args):
    examples, failures = 0, []
    for row in [row for row in tables.all(args["kind"]) if row["id"] == args["id"]]:
        if args["kind"] not in _MATCHERS:
            tried = extensions("examples")[args["kind"]](ctx, row)
            return {"examples": len(tried), "failures": [complaint for complaint, holds in tried if not holds]}
        for key, wanted, complaint in _EXAMPLES:
            for example in row.get(key, []):
                call = imagine(ctx, _TOOLS[row.get("shell", "posix")], {"command": example})
                examples += 1
                if _MATCHERS[args["kind"]](ctx, row, call) != wanted:
                    failures.append(complaint + example)
    return {"examples": examples, "failures": failures}

command("modes", _modes)
command("example_kinds", lambda ctx, args: _MATCHERS.keys() + extensions("examples").keys())
command("try_examples", _try_examples)
