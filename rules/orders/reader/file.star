"""Reads the orders in an instruction file. Nothing in a file is ever an ask: it can only restrict."""

load("//base/redact.star", "redact")
load("//orders/reader/grammar.star", "is_narrow", "load_grammar", "matches_in")
load("//orders/reader/lead_ins.star", "under_lead_in")
load("//orders/reader/markdown.star", "blocks_of")
load("//orders/reader/orders.star", "orders_of")
load("//orders/reader/running.star", "with_alternatives", "with_wrappers")
load("//orders/reader/tokens.star", "token", "tokens_of")
load(
    "//orders/sentences.star",
    "both_ends",
    "is_question",
    "likeliest",
    "may_forbid",
    "split_sentences",
    "trimmed",
    "without_digits",
    "without_quotations",
)

_MOST_BLOCKS, _MOST_SENTENCES, _MOST_ORDERS, _QUOTED = 500, 40, 300, 200

def _may_order(wording, block):
    has_topic = "`" in block.text or text.first_of(block.text, wording["file_topics"]) or "/" in block.text
    if not has_topic:
        return False
    return text.first_of(_lead_in_of(wording, block) + " " + block.text.replace("_", " "), wording["cues"])

def _candidates(wording, content):
    blocks = [block for block in blocks_of(content) if _may_order(wording, block)]
    if len(blocks) > _MOST_BLOCKS:
        shapes = {without_digits(block.lead_in + block.text): block for block in reversed(blocks)}
        blocks = [block for block in reversed(shapes.values()) if may_forbid(block.lead_in + " " + block.text)]
    return likeliest(blocks, _MOST_BLOCKS, lambda block: block.text)

def _lead_in_of(wording, block):
    """ "These can lose work:" only describes the list that the heading above it forbids."""
    describes = re.test(wording["describing"], block.lead_in) and not re.test(wording["deciding"], block.lead_in)
    goes_on = block.above and re.test(wording["going_on"], block.above[-1] + "\n" + block.lead_in)
    return block.above[-1] if goes_on or describes and block.above else block.lead_in

def _opens_a_case(grammar, sentence, tokens, is_first):
    """Whether the rest of a block holds only in some case: "If it fails, stop.", "Releases."."""
    if not tokens or re.test(grammar.wording["general_heading"], sentence):
        return False
    is_label = is_first and len(tokens) <= 4 and "`" not in sentence
    return tokens[0].kind == "if" or is_label and is_narrow(grammar, sentence)

def _cited(block, lead_in, sentence):
    """A short line whole, as its other sentences give the reason. Of anything longer, the sentence."""
    opening = sentence[:20].rstrip(".")
    number, line = ([pair for pair in block.lines if opening in pair[1]] + block.lines)[0]
    said = line if len(block.lines) == 1 and len(line) <= _QUOTED else sentence
    said = re.sub(r"(^|[^/])\*\*($|[^/])", "${1}${2}", (lead_in.rstrip(":：") + ": " if lead_in else "") + said)
    return dict(said = text.cut(text.one_line(redact(said)), _QUOTED), line = number)

def _read_block(grammar, block):
    orders, context, everything = [], [], []
    sentences = split_sentences(without_quotations(trimmed(block.text)))
    if len(sentences) > _MOST_SENTENCES:
        cued = [sentence for sentence in sentences if text.first_of(sentence, grammar.wording["cues"])]
        sentences = likeliest(cued, _MOST_SENTENCES, str)
    for index, sentence in enumerate(sentences):
        tokens = tokens_of(grammar, sentence)
        is_item = index == 0 or re.test(r"` \d\.$", sentences[index - 1])  # of a list on one line
        lead_in = _lead_in_of(grammar.wording, block) if is_item else ""
        listed = under_lead_in(grammar, lead_in, tokens)
        if listed.is_narrow:
            return []
        matches = [] if is_question(sentence) else matches_in(grammar, listed.tokens)
        found = listed.orders + [order for match in matches for order in orders_of(grammar, match, context)]
        if not found and _opens_a_case(grammar, sentence, tokens, index == 0):
            break
        is_led = listed.orders or listed.tokens != tokens
        orders += [order | _cited(block, lead_in if is_led else "", sentence) for order in found]
        context, everything = tokens, everything + tokens + [token("stop")]
    return with_alternatives(grammar, orders, everything)

def read_instructions(content):
    """Each order has said, the words that gave it, and their line."""
    blocks = _candidates(tables.get("order_wording", "all"), content)
    grammar = load_grammar("file") if blocks else None
    orders = []
    for block in blocks:
        if not any([is_narrow(grammar, heading) for heading in block.above]):
            orders += _read_block(grammar, block)
    return with_wrappers(grammar, both_ends(orders, _MOST_ORDERS), content)
