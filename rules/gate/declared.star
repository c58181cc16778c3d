"""Conditions for `when` that are declared as a rule author declares them. conditions.star has the others."""

_copies_away = lazy("//gate/network.star", "copies_away")
_kills_runtime = lazy("//gate/processes.star", "kills_runtime")
_names_hosted = lazy("//gate/network.star", "names_hosted")
_runs_download = lazy("//gate/network.star", "runs_download")

extension("condition", "answered-by-pipe", lambda _ctx, command, _operands: command.piped_in)
extension("condition", "copies-away", lambda ctx, command, operands: _copies_away(ctx, command, operands))
extension("condition", "kills-runtime", lambda ctx, command, operands: _kills_runtime(ctx, command, operands))
extension("condition", "names-hosted", lambda ctx, command, operands: _names_hosted(ctx, command, operands))
extension("condition", "runs-download", lambda ctx, command, operands: _runs_download(ctx, command, operands))
