"""Tells a comment or a reply, sent through a forge's API, from a request that changes something."""

load("//gate/network.star", "urls")

_FIELDS = "-f -F --field --raw-field"

# The owner and the name may come from one variable.
_REPOSITORY = r"^/?(?:(?:repos|repositories)/(?:[^/]+/[^/]+|\$\{\w+\})|projects/[^/]+)/"

def is_talk(ctx, command, operands):
    settings, options = ctx.settings.forge, command.options
    if ctx.settings.strict or shell.like("delete|*${*", options.values("-X --method --request")):
        return False
    if re.test(settings.acting, "\n".join(command.argv + [command.input or ""])):
        return False
    if command.name == "gh" and options.after("api graphql") != None:
        return all([_only_talks(settings, field) for field in options.values(_FIELDS) if field.startswith("query=")])
    addresses = operands[:1] if command.name == "gh" else urls(command, operands)
    if command.name != "gh" and not all([re.test(settings.api, address) for address in addresses]):
        return False
    endpoints = [re.sub(settings.api, "", address).partition("?")[0].rstrip("/") for address in addresses]
    return bool(endpoints) and all([_is_for_words(settings, command, endpoint) for endpoint in endpoints])

def _is_for_words(settings, command, endpoint):
    if ".." in endpoint:
        return False
    if re.test(_REPOSITORY + "(?:" + "|".join(settings.talk) + ")$", endpoint):
        return True
    if command.name != "gh" or command.options.has("--input") or "?" in "".join(command.options.words):
        return False
    names = [field.partition("=")[0] for field in command.options.values(_FIELDS)]
    is_one_item = re.test(_REPOSITORY + r"(?:issues|pulls|merge_requests)/(?:\d+|\$\{\w+\})$", endpoint)
    return is_one_item and all([name in settings.wording for name in names])

def _only_talks(settings, query):
    """Every mutation takes its arguments as `input`, and no query does."""
    bare = re.sub(r'(?s)""".*?"""|"(?:[^"\\]|\\.)*"', '""', query)
    mutations = [match[1] for match in re.find_all(r"(\w+)\s*\(\s*input\s*:", bare)]
    return bool(mutations) and all([shell.like(settings.mutations, name) for name in mutations])
