"""Refuses what cannot work in this shell or on this system."""

load("//environment/machine.star", "ignores_case", "operating_system")

_powershell_fault = lazy("//environment/platforms.star", "powershell_fault")
_macos_fault = lazy("//environment/platforms.star", "macos_fault")

def _cannot_work(key, **params):
    return deny(key, action = "platform-deny", rank = "cannot-work", **params)

def check_commands(ctx, call):
    on_macos = operating_system(ctx) == "darwin"
    for command in call.commands:
        fault = None
        if command.dialect == "powershell":
            fault = _powershell_fault(ctx, call, command)
        elif on_macos:
            fault = _macos_fault(ctx, command)
        if fault and not command.remote:
            return _cannot_work(fault, target = call.target, program = command.program, unless_granted = True)
    return None

def check_file_names(ctx, call):
    if ignores_case(ctx) and not [write for write in call.writes if write.how in ("move", "delete")]:
        for write in call.writes:
            twin = files.case_twin(write.path) if write.how == "overwrite" else None
            if twin:
                return _cannot_work("case-clash", target = files.relative(write.path), twin = files.relative(twin))
    return None
