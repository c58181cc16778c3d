"""Reads a command both ways, where the host does not say whether its shell is a POSIX one or cmd.exe."""

load("//shell/analyse.star", "analyse")

def also_as_cmd(ctx, found, command, cwd):
    """Adds to the POSIX reading what cmd.exe would do differently."""
    other = analyse(ctx, command, "cmd", cwd)
    known = [seen.argv for seen in found.commands]
    added = [seen for seen in other.commands if seen.argv not in known]
    return struct(
        commands = found.commands + added,
        activity = "mutates" if other.activity == "mutates" else found.activity,
        waits = found.waits,
        glances = False,
        reads = found.reads + [read for seen in added for read in seen.reads],
        writes = found.writes + [write for seen in added for write in seen.writes],
    )
