"""Conditions for `when` that are declared as a rule author declares them. conditions.star has the others."""

_copies_away = lazy("//gate/network.star", "copies_away")
_copies_to_production = lazy("//gate/hosted.star", "copies_to_production")
_describe = lazy("//shell/programs.star", "describe")
_earlier = lazy("//shell/lineage.star", "earlier")
_in_production_cluster = lazy("//gate/hosted.star", "in_production_cluster")
_is_talk = lazy("//gate/forge.star", "is_talk")
_kills_runtime = lazy("//gate/processes.star", "kills_runtime")
_may_be_live = lazy("//gate/hosted.star", "may_be_live")
_moves_root = lazy("//gate/describe.star", "moves_root")
_names_hosted = lazy("//gate/hosted.star", "names_hosted")
_runs_decoded = lazy("//gate/unread.star", "runs_decoded")
_runs_download = lazy("//gate/unread.star", "runs_download")

def _drops_jobs(_ctx, command, operands):
    """Whether a new table of jobs is piped in by a command line that has not listed the old one."""
    has_listed = any([other.name == command.name and other.options.has("-l") for other in _earlier(command)])
    return command.piped_in and operands in ([], ["-"]) and not has_listed

def _really_formats(_ctx, command, _operands):
    """`mkfs -t TYPE` hands its flags, a dry run's too, to the program for that type."""
    row = _describe("posix", "mkfs." + (command.options.value("-t") or ""))[1] if command.name == "mkfs" else {}
    return not command.options.has(row.get("harmless"))

extension("condition", "answered-by-pipe", lambda _ctx, command, _operands: command.piped_in)
extension("condition", "copies-away", lambda ctx, command, operands: _copies_away(ctx, command, operands))
extension("condition", "drops-jobs", _drops_jobs)
extension("condition", "in-production", lambda ctx, command, operands: _in_production_cluster(ctx, command, operands))
extension("condition", "kills-runtime", lambda ctx, command, operands: _kills_runtime(ctx, command, operands))
extension("condition", "may-be-live", lambda ctx, command, operands: _may_be_live(ctx, command, operands))
extension("condition", "more-than-talk", lambda ctx, command, operands: not _is_talk(ctx, command, operands))
extension("condition", "moves-root", lambda ctx, command, operands: _moves_root(ctx, command, operands))
extension("condition", "names-hosted", lambda ctx, command, operands: _names_hosted(ctx, command, operands))
extension("condition", "really-formats", _really_formats)
extension("condition", "runs-decoded", lambda ctx, command, operands: _runs_decoded(ctx, command, operands))
extension("condition", "runs-download", lambda ctx, command, operands: _runs_download(ctx, command, operands))
extension("condition", "to-production", lambda ctx, command, operands: _copies_to_production(ctx, command, operands))
