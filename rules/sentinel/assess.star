"""The sentinel's verdict on a shell call: the weights of its signals, then an external judge that can only tighten."""

load("//sentinel/signals.star", "signals_in")

_VERDICTS = ["allow", "flag", "block"]

def _heuristic(ctx, call):
    settings, signals = ctx.settings.sentinel, signals_in(call)
    score = 0
    for signal in signals:
        score += signal["weight"]
    blocks = score >= settings.block_score or any([signal["weight"] >= settings.block_weight for signal in signals])
    verdict = "block" if blocks else "flag" if score >= settings.flag_score else "allow"
    return {"verdict": verdict, "score": score, "reasons": [signal["reason"] for signal in signals]}

def _opinion(ctx, answer):
    settings, verdict, reasons = ctx.settings.sentinel, answer["verdict"], answer.get("reasons")
    given = reasons if type(reasons) == "list" else []
    reasons = [text.cut(text.one_line(reason), 200) for reason in given if type(reason) == "string"]
    return {
        "verdict": verdict,
        "score": {"allow": 0, "flag": settings.flag_score, "block": settings.judge_block_score}[verdict],
        "reasons": reasons[:settings.judge_reasons] or ([] if verdict == "allow" else [ctx.say("sentinel-judge")]),
    }

def assess(ctx, call, **more):
    """Returns a dict of verdict, score, reasons and via. more goes to the judge beside the command."""
    own, settings = _heuristic(ctx, call), ctx.settings.sentinel
    if not settings.judge:
        return own | {"via": "heuristic"}
    answer, problem = judge.ask(dict(command = call.command, **more), settings.judge_timeout_ms)
    if problem or answer.get("verdict") not in _VERDICTS:
        return own | {"via": "heuristic", "judge_error": problem or "its verdict is not allow, flag or block"}
    if _VERDICTS.index(answer["verdict"]) < _VERDICTS.index(own["verdict"]):
        return own | {"via": "heuristic", "heuristic": own}
    return _opinion(ctx, answer) | {"via": "model", "heuristic": own}

def findings_for(ctx, call, assessment):
    verdict, reasons = assessment["verdict"], "; ".join(assessment["reasons"])
    findings = []
    if "judge_error" in assessment:
        findings.append(log("sentinel-judge-failed", evidence = assessment["judge_error"]))
    strict = ctx.settings.sentinel.strict or env.get("FG_SENTINEL_MODE").lower() == "strict"
    if verdict == "block" or verdict == "flag" and strict:
        findings.append(approval(
            "sentinel-stop",
            verdict = verdict,
            reasons = reasons,
            basis = reasons,
            signature = "sentinel",
            targets = [call.command],
            rank = "owed",
        ))
    elif verdict == "flag":
        findings.append(log("sentinel-flag", basis = reasons))
    return findings
