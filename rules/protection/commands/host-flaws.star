"""For install and doctor: what makes a host drop a settings file."""

load("//protection/host_flaws.star", "flaws")

def _host_flaws(ctx, args):
    return flaws(ctx, args["path"], args["document"])

command("host-flaws", _host_flaws)
