"""Classifies a tool that tools.toml does not name, such as an MCP server's."""

def by_pattern(tool, args):
    """The row of the first pattern that fits the name and the arguments, else {}."""
    name = tool.lower()
    for pattern in sorted(tables.all("tool_pattern"), key = lambda row: row["order"]):
        if not any([text.glob(glob, name) for glob in pattern["match"]]):
            continue
        if any([text.glob(glob, name.rpartition("__")[2]) for glob in pattern.get("unless", ())]):
            continue
        spec = tables.get("tool", pattern["like"]) or {}
        if "needs" not in pattern or any([key in args for key in spec.get(pattern["needs"], ())]):
            return spec
    return {}
