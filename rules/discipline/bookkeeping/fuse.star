"""Bookkeeping: trips the fuse for a statute that has called for it."""

_trip_fuse = lazy("//discipline/penalties.star", "trip_fuse")

def _apply(ctx, _, decision):
    for finding in list(decision.findings) + list(decision.observed):
        if finding.kind == "trip":
            _trip_fuse(
                ctx,
                statute = finding.statute,
                is_enforced = finding.mode == "on",
                cause = finding.key.removeprefix("cause-"),
                action = finding.get("action", "stall-fuse"),
                evidence = finding.get("evidence", ""),
                seq = finding.get("seq"),
            )

statute(
    "fuse",
    core = True,
    commit = {event + ":remarked": _apply for event in ("prompt", "pre_tool", "post_tool", "stop", "subagent_stop")},
)
