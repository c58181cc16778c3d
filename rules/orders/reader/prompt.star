"""Reads a person's prompt: its orders, and what it asks for."""

load("//base/redact.star", "redact")
load("//orders/reader/asks.star", "asks_in")
load("//orders/reader/grammar.star", "kinds_in", "load_grammar", "marks_in", "matches_in")
load("//orders/reader/lead_ins.star", "under_lead_in")
load("//orders/reader/orders.star", "orders_of", "with_alternatives")
load("//orders/reader/tokens.star", "tokens_of")
load("//orders/sentences.star", "both_ends", "is_question", "own_sentences")

_MOST_ASKS, _MOST_ORDERS, _QUOTED = 40, 40, 200

def _folders(ctx):
    abstract = tables.get("order_wording", "all")["abstract"]
    found = [path.rpartition("/")[2] for path in files.glob(re.sub(r"[\[\]{}*?\\]", r"\${0}", ctx.workspace) + "/*")[:200]]
    return set([name for name in found if name not in abstract and "." not in name and (files.stat(ctx.workspace + "/" + name) or struct(is_dir = False)).is_dir])

def _is_asked_about(sentence, match):
    """In a question, only a clause before the mark binds, or the terms of a polite request."""
    if not is_question(sentence):
        return False
    opening = match.clause[0].kind
    is_last = not match.after and re.test(r"[?？吗嗎呢]\W*$", sentence)
    return opening in ("no", "nor") or is_last and "polite" not in kinds_in(match.before[:2]) and opening != "without"

def _lasts(match, tokens):
    marks = marks_in(match.clause)
    is_never = [made for made in match.clause if made.kind == "never" and made.said.lower() not in ("must not", "should not")]
    return bool(is_never or marks & set(["told", "always"]) or "session" in marks_in(tokens))

def _read_sentence(grammar, sentence, lead_in, context):
    tokens = tokens_of(grammar, sentence)
    has_cue = text.first_of(lead_in + " " + sentence, grammar.wording["cues"])
    listed = under_lead_in(grammar, lead_in, tokens)
    matches = matches_in(grammar, listed.tokens) if has_cue else []
    orders = [order | {"lasts": False} for order in listed.orders]
    for match in [] if listed.is_narrow else [match for match in matches if not _is_asked_about(sentence, match)]:
        marks = marks_in(match.clause)
        more = dict(lasts = _lasts(match, tokens), postponed = bool(marks & set(["yet", "told"])))
        orders += [order | more for order in orders_of(grammar, match, context)]
    said = redact(text.cut(text.one_line(sentence if listed.tokens == tokens else lead_in + " " + sentence), _QUOTED)) if orders else ""
    return struct(
        tokens = tokens,
        orders = [order | {"said": said} for order in with_alternatives(grammar, orders, tokens)],
        asks = asks_in(listed.tokens, [made for match in matches for made in match.clause]),
        is_standing = not orders and "session" in marks_in(tokens) and (len(tokens) < 2 or re.test(grammar.wording["standing"], sentence)),
    )

def _exists(ctx, term):
    if term.startswith("@") or "/" in term or "*" in term:
        return True
    return bool(files.stat(files.resolve(term)) or files.find(ctx.workspace, [term.lower()], ["node_modules", ".git"]))

def _only(ctx, order, orders, changing):
    """The places of every such order count, and so do those that the prompt asks to change."""
    named = [place for other in orders if other.get("only") for place in other["spared"]]
    if not all([_exists(ctx, term) for place in named for term in place]):
        return None  # It is a function, say.
    if not named and not (changing and all([[term for term in ask["places"] if _exists(ctx, term)] for ask in changing])):
        return None
    return order | {"spared": named + [[term] for ask in changing for term in ask["places"]]}

def _nothing(order, changing, looks):
    """The same prompt may ask for a change. If it does not say where, the order cannot be meant as it sounds."""
    if order.get("weak") and not looks:
        return None
    is_vague = [ask for ask in changing if ask["direct"] and not ask["places"]]
    if "edit" in order["hows"] and is_vague and not order["postponed"]:
        return None
    if (order.get("implied") or order.get("weak")) and [ask for ask in changing if ask["direct"] and ask["places"] != ["@notes"]]:
        return None
    spared = [[term] for ask in changing if ask["direct"] for term in ask["places"]]
    if order["postponed"]:
        spared = [place for place in spared if re.test(r"(?i)^@(?:notes|docs|tests)$|\.(?:md|txt)$", place[0])]
    return order | {"spared": spared}

def _settled(ctx, order, orders, asks, looks):
    """The order as the rest of its prompt leaves it, or None."""
    changing = [ask for ask in asks if ask["changes"] or ask["permits"] and ask["places"]]
    if order["kind"] == "nothing":
        return _only(ctx, order, orders, changing) if order.get("only") else _nothing(order, changing, looks)
    if order["kind"] == "run" and not order.get("branches"):
        name = "@" + order["thing"] if "thing" in order else order["command"]
        is_asked = [ask for ask in asks if ask["direct"] and name in ask["runs"] and name != "@dependency"]
        return order | {"excused": True} if is_asked and order["lasts"] else None if is_asked else order
    return order

def read_prompt(ctx, words):
    """Returns struct(orders, asks). An order also has said, its sentence, and lasts, if it outlives the task."""
    folders = _folders(ctx)
    grammar = load_grammar("prompt", lambda name: name in folders)
    orders, asks, context, looks, is_standing = [], [], [], False, False
    for sentence, lead_in in own_sentences(words, grammar.wording["cues"]):
        read = _read_sentence(grammar, sentence, lead_in, context)
        is_branch = context and context[0].kind == "if" and read.tokens and not re.test(r"^[A-Z]", sentence)
        orders += [] if is_branch else read.orders
        asks += read.asks
        looks = looks or bool(set(kinds_in(read.tokens)) & set(["explain", "study", "look", "wh"]))
        is_standing, context = is_standing or read.is_standing, read.tokens
    orders, asks = both_ends(orders, _MOST_ORDERS), both_ends({str(ask): ask for ask in asks}.values(), _MOST_ASKS)
    settled = [_settled(ctx, order | {"postponed": order.get("postponed", False)}, orders, asks, looks) for order in orders]
    return struct(orders = [order | {"lasts": order["lasts"] or bool(is_standing)} for order in settled if order], asks = asks)

def read_offer(words):
    """What a yes to the agent's own question asks for."""
    grammar = load_grammar("prompt")
    return [ask for sentence, _ in own_sentences(words) for ask in asks_in(tokens_of(grammar, sentence), is_offer = True)]
