"""Finds the condition that a signature names in `when`: one that a rule file declares, or else a built-in one."""

holds = lazy("//gate/conditions.star", "holds")

def meets(ctx, name, command, operands):
    declared = extensions("condition").get(name)
    return declared(ctx, command, operands) if declared else holds(ctx, name, command, operands)
