"""Whether a migration or a deploy is aimed at something that others use."""

load("//gate/network.star", "host_of", "is_elsewhere")
load("//shell/lineage.star", "earlier", "upstream")
load("//shell/paths.star", "locate")

_DATABASE_URL = r"(?i)\b(?:postgres(?:ql)?|mysql|mariadb|sqlserver|mongodb|libsql|cockroachdb|prisma)[\w+]*://[^\s\"']+"
_ASSIGNMENT = r"""(?m)^\W*?(?:export\s+)?(\w+)\s*=\s*["']?([^\s"']*)"""
_REHEARSAL = r"(?i)(^|[^a-z])(dev|development|stage|staging|stg|test|testing|preview|qa|sandbox|local)([^a-z]|$)"
_PRODUCTION = r"(?i)(^|[^a-z])(prod|production|prd|live)([^a-z]|$)"
_LARGEST = 1 << 18

def _read(command, name):
    path = locate(command, name)
    return (files.read(path, _LARGEST) if shell.known(path) and not command.remote else "") or ""

def _assignments(said):
    return {match[1]: match[2] for match in re.find_all(_ASSIGNMENT, re.sub(r"(?m)^\s*#.*", "", said))}

def _named_files(command):
    """The files of variables that the command line loads, nearest first."""
    others = [command] + upstream(command) + [other for other in earlier(command) if other.name in ("source", "cat")]
    names = [(other, word.rpartition("=")[2]) for other in others for word in other.argv[1:]]
    named = [(other, name) for other, name in names if shell.like(".env*|*/.env*|*.env", name)]
    return named + [(command, ".env." + stage) for stage in command.options.values("--env")]

def _layers(ctx, command, names):
    """The places from which a tool takes its variables. An earlier one wins."""
    typed = [other.env for other in [command] + upstream(command)]
    exported = {name.upper(): value for name, value in command.variables.items() if shell.known(value)}
    inherited = {} if ctx.scratch else {name: env.get(name) for name in names if env.get(name)}
    usual = [".env", "prisma/.env"] if command.name == "prisma" else [".env.local", ".env"]
    sources = _named_files(command) + [(command, name) for name in usual]
    loaded = [_assignments(_read(reader, name)) for reader, name in sources]
    return typed + [exported, inherited] + loaded

def _configuration(command):
    """The text in which a tool is told where its database is."""
    usual = {
        "alembic": ["alembic.ini"],
        "drizzle-kit": ["drizzle.config.ts", "drizzle.config.js"],
        "prisma": ["prisma/schema.prisma", "prisma.config.ts"],
    }
    names = command.options.values("--schema --config") or usual.get(command.name, [])
    return re.sub(r"(?m)^\s*(//|#).*", "", "\n".join([_read(command, name) for name in names]))

def _is_hosted(ctx, address):
    """A name without a dot is a container or a service beside this one."""
    host = host_of(address).partition(";")[0]
    is_beside = "." not in host or host.endswith(".docker.internal") or re.test(r"^(file|sqlite[\w+]*):", address)
    return not is_beside and is_elsewhere(ctx, address)

def _urls(said):
    return [match[0] for match in re.find_all(_DATABASE_URL, said)]

def _addresses(ctx, command):
    typed = _urls(" ".join(command.argv + command.env.values()))
    if typed:
        return typed
    configuration = _configuration(command)
    named = [match[1] for match in re.find_all(r"""(?i)\burl\W+(?:process\.)?env\W+(\w+)""", configuration)]
    names = named or ctx.settings.risk.database_variables
    for layer in _layers(ctx, command, names):
        if layer.get("DB_CONNECTION") == "sqlite":
            return []
        for name in names:
            if layer.get(name):
                return [layer[name]]
    return _urls(configuration)

def names_hosted(ctx, command, _operands):
    return any([_is_hosted(ctx, address) for address in _addresses(ctx, command)])

def _values(command):
    return [value for flag in set(command.options.flags) for value in command.options.values(flag)]

def copies_to_production(_ctx, command, operands):
    said = operands[-1:] + command.options.values("--profile") + command.env.values()
    return re.test(_PRODUCTION, " ".join(said)) and ":/tmp/" not in "".join(operands[-1:]) + "/"

def in_production_cluster(ctx, command, _operands):
    """By what the command names or, if it names no context, by the one that is current."""
    said = _values(command) + command.env.values()
    if not (ctx.scratch or command.options.has("--context --kube-context --kubeconfig") or "KUBECONFIG" in command.env):
        settings = _read(command, env.get("KUBECONFIG") or ctx.user_home + "/.kube/config")
        said += [match[1] for match in re.find_all(r"(?m)^current-context:(.*)", settings)]
    return re.test(_PRODUCTION, " ".join(said))

def may_be_live(_ctx, command, operands):
    """Whether nothing in a deploy says that it goes to a stage for trying things."""
    said = " ".join(operands + _values(command) + command.env.values())
    return "prod" in said.lower() or not re.test(_REHEARSAL, said)
