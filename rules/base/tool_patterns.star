"""Classifies a tool that tools.toml does not name, such as an MCP server's."""

def by_pattern(tool, args):
    """The row of the first pattern that fits the name and the arguments, else {}."""
    name = tool.lower()
    own = re.sub(r"([a-z0-9])([A-Z])", "${1}_${2}", tool.rpartition("__")[2]).lower().replace("-", "_")
    for pattern in sorted(tables.all("tool_pattern"), key = lambda row: row["order"]):
        if not any([text.glob(glob, name) for glob in pattern["match"]]):
            continue
        if any([text.glob(glob, own) for glob in pattern.get("unless", ())]):
            continue
        if "verb" in pattern and not re.test(pattern["verb"], own):
            continue
        spec = tables.get("tool", pattern["like"]) or {}
        if "needs" not in pattern or any([key in args for key in spec.get(pattern["needs"], ())]):
            return spec
    return {}
