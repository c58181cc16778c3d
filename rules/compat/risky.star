"""The function of lib/approval/risky.star that took no call."""

load("//core/call.star", "imagine")
load("//gate/findings.star", "judge_risks")

def findings_for(ctx, risks):
    findings = []
    for risk in risks:
        call = imagine(ctx, "Bash", {"command": risk.text})
        findings.extend(judge_risks(ctx, call, [risk]))
    return findings
