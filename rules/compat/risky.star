"""The function of lib/approval/risky.star that took no call."""

load("//core/call.star", "imagine")
load("//gate/findings.star", "judge_risks")

def findings_for(ctx, risks):
    return [finding for risk in risks for finding in judge_risks(ctx, imagine(ctx, "Bash", {"command": risk.text}), [risk])]
