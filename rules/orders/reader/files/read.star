"""Reads the orders in an instruction file. Nothing in a file is ever an ask: it can only restrict."""

load("//base/redact.star", "redact")
load("//orders/reader/changing.star", "CHANGING")
load("//orders/reader/files/bans.star", "bans_in")
load("//orders/reader/files/checks.star", "checks_in", "exclusives_in", "listed_checks")
load("//orders/reader/files/classes.star", "CODE", "ENDS", "wording")
load("//orders/reader/files/commands.star", "command_orders")
load("//orders/reader/files/deeds.star", "deed_orders")
load("//orders/reader/files/leads.star", "setting_of", "with_prefix")
load("//orders/reader/files/markdown.star", "blocks_of")
load("//orders/reader/files/narrowing.star", "ALWAYS", "TOPIC", "case_before", "holding")
load("//orders/reader/files/places.star", "change_orders")
load("//orders/reader/files/reconciling.star", "in_section", "reconciled")
load("//orders/reader/files/words.star", "words_of")
load("//orders/reader/grammar.star", "load_grammar")
load("//orders/reader/running.star", "with_alternatives")
load("//orders/reader/shapes.star", "fits", "has", "opens")
load("//orders/reader/spans.star", "divided", "index_of", "joined")
load("//orders/reader/tokens.star", "token")
load(
    "//orders/sentences.star",
    "affordable",
    "both_ends",
    "is_question",
    "likeliest",
    "split_sentences",
    "trimmed",
    "without_digits",
    "without_quotations",
)

_MOST_BLOCKS, _MOST_SENTENCES, _MOST_ORDERS, _QUOTED = 400, 20, 300, 200
_MOST_SHOWN = 1000
_SHOWN_COMMAND = r"[`\n][a-z]+(?: [\w.:/-]+){1,5}"

def _is_cued(said):
    return text.first_of(said.replace("_", " "), wording()["cues"])

def _with_leads(block):
    return "\n".join([lead.text for lead in block.leads[-2:] if lead.kind != "prose"] + [block.text])

def _may_order(block):
    has_topic = "`" in block.text or "/" in block.text or text.first_of(block.text, wording()["topics"])
    return has_topic and _is_cued(" ".join([block.text] + [lead.text for lead in block.leads if lead.kind != "title"]))

def _sentences_of(block):
    """Of a long block, the first, and those in and around a likely order."""
    said = re.sub(wording()["answer"], "?\u00a0${1}", trimmed(block.text))  # It stays with its question.
    sentences = split_sentences(without_quotations(said))
    if len(sentences) <= 4:
        return sentences
    cued = [at for at, said in enumerate(sentences) if _is_cued(said)]
    cued = likeliest(cued, _MOST_SENTENCES, lambda at: sentences[at])
    near = set([0] + [at + step for at in cued for step in (-1, 0, 1)])
    return [said for at, said in enumerate(sentences) if at in near]

def _candidates(content):
    """Each (block, sentences) that may hold an order. Of too many, the likeliest."""
    blocks = [block for block in blocks_of(content) if _may_order(block)]
    if len(blocks) > _MOST_BLOCKS:
        blocks = {without_digits(_with_leads(block)): block for block in reversed(blocks)}.values()[::-1]
    found = [(block, _sentences_of(block)) for block in likeliest(blocks, _MOST_BLOCKS, _with_leads)]
    return affordable(found, lambda pair: " ".join(pair[1]))

def _cited(block, lead_in, sentence):
    """A short line whole, as its other sentences give the reason. Of anything longer, the sentence."""
    opening = sentence[:20].rstrip(".")
    number, line = ([pair for pair in block.lines if opening in pair[1]] + block.lines)[0]
    said = line if len(block.lines) == 1 and len(line) <= _QUOTED else sentence
    said = re.sub(r"(^|[^/])\*\*($|[^/])", "${1}${2}", (lead_in.rstrip(":：") + ": " if lead_in else "") + said)
    return dict(said = text.cut(text.one_line(redact(said)), _QUOTED), line = number)

def _orders_of(grammar, ban, sentences, is_of_products):
    """sentences are the tokens of those before the ban, the start of its own last."""
    orders = deed_orders(ban, sentences)
    if has(ban.verbs, CHANGING) and not any(["branches" in order for order in orders]):
        orders += change_orders(grammar, ban, sentences, is_of_products)
    return orders + command_orders(grammar, ban, sentences)

def _offers_code(following):
    """ "Don't push; use `router.replace`" is about the project's code."""
    return fits(following, "^use (?:name|path) ") and re.test(wording()["member"], following[1].said)

def _read_sentence(grammar, tokens, earlier, later, case):
    """earlier and later are the tokens of each other sentence of its block."""
    previous, following, orders = (earlier or [[]])[-1], (later or [[]])[0], []
    is_of_products = any([has(sentence, "generated lost") for sentence in earlier[-2:] + [tokens, following]])
    for ban in bans_in(joined([tokens, following], "stop") if opens(following, "except") else tokens, previous):
        found = _orders_of(grammar, ban, earlier + [ban.before], is_of_products)
        found = [order for order in found if not (order["kind"] == "run" and _offers_code(following))]
        passing = TOPIC if "yet" in ban.marks and "told" not in ban.marks else ALWAYS  # "Don't change `src/` yet"
        orders += holding(found, max(case, passing, case_before(grammar, ban.before))) if found else []
    return orders + holding(checks_in(grammar, tokens, previous) + exclusives_in(tokens), case)

def _case_opened(grammar, sentence, tokens, is_first):
    """For the rest of a block: "If it fails, stop.", "Releases.", "Touched the schema?"."""
    if is_question(sentence):
        return TOPIC
    is_label = is_first and len(tokens) <= 4 and not has(tokens, CODE)
    opened = case_before(grammar, tokens + [token("stop")]) if is_label or opens(tokens, "if when") else ALWAYS
    return opened if is_label or sentence.endswith((";", "；")) else min(opened, TOPIC)

def _with_chosen(tokens):
    """In "use `tofu`" the name is a program's, which may wrap the banned one or be another name of it."""
    at = index_of(tokens, "use") + 1
    is_chosen = opens(tokens[at:], "name")
    return tokens[:at] + [token("tool", tokens[at].said)] + tokens[at + 1:] if is_chosen else tokens

def _advice(words):
    """The clauses that may say what to run instead. "`npm install` writes a second lockfile" is a reason."""
    clauses = divided(joined([_with_chosen(tokens) for tokens in words], "stop"), ENDS + "comma and")
    reason = r"^(?:run |word )?(?:command|tool) (?:modal|generates|runs|word|is word) "
    return joined([clause for clause in clauses if has(clause, "permit allowed") or not fits(clause, reason)], "stop")

def _read_block(grammar, block, sentences):
    setting, orders = setting_of(grammar, block), []
    if not (setting.prefix or setting.due or _is_cued(block.text)):
        return []
    words, case = [words_of(grammar, sentence) for sentence in sentences], setting.case
    for index, (sentence, tokens) in enumerate(zip(sentences, words)):
        is_item = index == 0 or re.test(r"` \d\.$", sentences[index - 1])  # of a list on one line
        led = with_prefix(setting.prefix, tokens) if is_item else tokens
        is_step = setting.due and (is_item and block.is_listed or has(tokens[:2], "run"))
        listed = holding(listed_checks(grammar, setting.due, tokens), case) if is_step else []
        found = _read_sentence(grammar, led, setting.topics + words[:index], words[index + 1:], case)
        if (listed or found) and not is_question(sentence):
            cited = _cited(block, setting.lead_in if listed or led != tokens else "", sentence)
            orders += [order | cited for order in listed + found]
        else:
            case = max(case, _case_opened(grammar, sentence, tokens, index == 0))
    banned = [order["command"] for order in orders if "command" in order and not order.get("installing")]
    orders = [order for order in orders if not (order.get("installing") and order["command"] in banned)]
    return in_section(grammar, with_alternatives(grammar, orders, _advice(words)), block) if orders else []

def read_instructions(content, folder):
    """Each order has said, the words that gave it, and their line."""
    blocks = _candidates(content)
    if not blocks:
        return []
    shown = both_ends(list(set([found[0] for found in re.find_all(_SHOWN_COMMAND, content)])), _MOST_SHOWN)
    no_command = wording()["no_command"]
    programs = [said[1:].split()[0] for said in shown if said[0] == "`" and not re.test(no_command, said[1:])]
    grammar = load_grammar(file = struct(folder = folder, programs = set(programs)))
    orders = [order for block, sentences in blocks for order in _read_block(grammar, block, sentences)]
    return reconciled(grammar, both_ends(orders, _MOST_ORDERS), shown, content)
