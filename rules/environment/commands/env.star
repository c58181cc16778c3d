"""`focus-guard env`: probes the machine and saves .ai/env-fingerprint.json."""

load("//environment/probe.star", "probe", "save")

def _env(ctx, args):
    substitutes = ctx.settings.substitutes
    preferred = {program: better for program, better in substitutes.items() if better and env.which(better)}
    saved, problem = save(ctx, probe(ctx), preferred if args["prefer"] else None)
    if problem:
        fail(problem)
    return {"lines": json.indent(json.encode(saved), indent = "  ").splitlines(), "data": saved}

command("env", _env)
