"""Reads a person's prompt: its orders, and what it asks for."""

load("//base/redact.star", "redact")
load("//orders/reader/asks.star", "asks_in")
load("//orders/reader/grammar.star", "load_grammar", "matches_in")
load("//orders/reader/shapes.star", "has", "kinds_in", "marks_in")
load("//orders/reader/tokens.star", "tokens_of")
load("//orders/sentences.star", "both_ends", "is_question", "own_sentences")

_orders_of = lazy("//orders/reader/orders.star", "orders_of")
_settled = lazy("//orders/reader/settling.star", "settled")
_under_lead_in = lazy("//orders/reader/lead_ins.star", "under_lead_in")
_with_alternatives = lazy("//orders/reader/running.star", "with_alternatives")

_MOST_ASKS, _MOST_ORDERS, _QUOTED = 40, 40, 200

def _folder_test(ctx):
    """Whether a bare word names a folder at the top of the workspace."""
    known = {name: False for name in tables.get("order_wording", "all")["abstract"]}

    def is_folder(word):
        if word not in known:
            found = files.stat(ctx.workspace + "/" + word)
            known[word] = bool(found) and found.is_dir
        return known[word]

    return is_folder

def _is_asked_about(sentence, match):
    """In a question, only a clause before the mark binds, or the terms of a polite request."""
    if not is_question(sentence):
        return False
    opening = match.clause[0].kind
    is_last = not match.after and re.test(r"[?？吗嗎呢]\W*$", sentence)
    return opening in ("no", "nor") or is_last and "polite" not in kinds_in(match.before[:2]) and opening != "without"

def _lifetime(match, tokens):
    marks = marks_in(match.clause) | set(["told"] if match.clause[0].kind == "ask" else [])
    is_never = any([made.kind == "never" and not re.test("(?i)not|n.t", made.said) for made in match.clause])
    lasts = is_never or "told" in marks or "always" in marks or "session" in marks_in(tokens)
    return dict(lasts = lasts, postponed = "yet" in marks or "told" in marks)

def _read_sentence(grammar, sentence, lead_in, context):
    tokens = tokens_of(grammar, sentence)
    listed = struct(tokens = tokens, orders = [], is_narrow = False)
    if lead_in:
        listed = _under_lead_in(grammar, lead_in, tokens)
    matches = matches_in(grammar, listed.tokens)
    orders = [order | dict(lasts = False, postponed = False) for order in listed.orders]
    for match in matches:
        if not (listed.is_narrow or _is_asked_about(sentence, match)):
            orders += [order | _lifetime(match, tokens) for order in _orders_of(grammar, match, context)]
    if orders:
        whole = lead_in + " " + sentence if listed.orders or listed.tokens != tokens else sentence
        said = text.cut(text.one_line(whole), _QUOTED)
        orders = [order | {"said": said} for order in _with_alternatives(grammar, orders, tokens)]
    return struct(tokens = tokens, orders = orders, asks = asks_in(listed.tokens, matches))

def _makes_orders_last(grammar, sentence, read):
    """ "That goes for the whole session." """
    if read.orders or "session" not in marks_in(read.tokens):
        return False
    return len(read.tokens) < 2 or re.test(grammar.wording["standing"], sentence)

def read_prompt(ctx, words):
    """Returns struct(orders, asks, looks), where looks says that it asks a question, or to look at something.

    An order also has said, its sentence; lasts, if it outlives the task; and postponed, if it only says "not yet".
    """
    grammar = load_grammar(_folder_test(ctx))
    orders, asks, context, looks, all_last = [], [], [], False, False
    for sentence, lead_in in own_sentences(words):
        read = _read_sentence(grammar, redact(sentence), redact(lead_in), context)  # Parts of it are stored.
        goes_on_from_a_case = context and context[0].kind == "if" and not sentence[0].isupper()
        orders += [] if goes_on_from_a_case else read.orders
        asks += read.asks
        looks = looks or "?" in sentence or "？" in sentence or has(read.tokens, "explain study look wh")
        all_last = all_last or _makes_orders_last(grammar, sentence, read)
        context = read.tokens
    asks = both_ends({str(ask): ask for ask in asks}.values(), _MOST_ASKS)
    orders = [order | {"lasts": order["lasts"] or all_last} for order in both_ends(orders, _MOST_ORDERS)]
    return struct(orders = _settled(ctx, orders, asks, looks) if orders else [], asks = asks, looks = looks)

def read_offer(words):
    """What a yes to the agent's own question asks for."""
    grammar = load_grammar()
    sentences = [tokens_of(grammar, sentence) for sentence, _ in own_sentences(words)]
    return [ask for tokens in sentences for ask in asks_in(tokens, is_offer = True)]
