"""Makes the orders of a ban on a deed, such as a commit or a new dependency, anywhere or on some branch."""

load("//orders/reader/files/addressing.star", "is_addressed")
load("//orders/reader/files/classes.star", "JOINTS", "PREPOSITIONS", "WHOLES", "wording")
load("//orders/reader/files/narrowing.star", "narrowing")
load("//orders/reader/files/places.star", "kept_out_of_commits")
load("//orders/reader/files/subjects.star", "code_meant")
load("//orders/reader/running.star", "branch_orders")
load("//orders/reader/shapes.star", "ends", "fits", "has", "only_has", "opens")
load("//orders/reader/spans.star", "those_of", "up_to")
load("//orders/reader/tokens.star", "token")

def _is_branch(made):
    is_code = made.kind in ("name", "path") and made.value == "code" and made.said
    return made.kind == "trunk" or is_code and not re.test(r"/$|\.[A-Za-z]\w+$|^(?:origin|upstream)$", made.said)

def _as_a_name(made):
    return token("name", made.said, "code") if made.said in wording()["plain_branches"] else made

def _branches(ban, sentences):
    """Those that the objects say where to go: "directly to `main` or `develop`"."""
    what = up_to(ban.objects, "to on in trunk")
    where = [_as_a_name(made) for made in ban.objects[len(what):]]
    if not ban.objects and fits(ban.before, "^(?:trunk|name) stop "):  # "`main` - never commit here"
        return [made for made in ban.before[:1] if made.kind == "trunk" or re.test(wording()["branch"], made.said)]
    is_pointed_at = fits(where, r"^(?:to|on) it ") or ends(what, "general") and "by_hand" in ban.marks
    if is_pointed_at or not ban.objects and ("by_hand" in ban.marks or ban.how == "protected"):
        called_so = r"(?:trunk|branch) is name |name (?:is (?:my |word )*)?(?:trunk|branch) "
        naming = [tokens for tokens in sentences[-2:] if fits(tokens, called_so)]
        return those_of(naming[-1], "name")[:1] if naming else code_meant(sentences, "trunk")
    is_elsewhere = has(where, "for from as via is it") or opens(where, "in") and not has(where, "branch")
    is_a_noun = fits(where, "trunk word ") and not text.has_han(where[-1].said)  # "the main loop"
    is_plain = only_has(what, WHOLES + JOINTS + "changes deed protected branch")
    is_the_source = opens(where, "trunk") and any([made.value in ("merge", "rebase") for made in ban.verbs])
    is_meant = is_plain and not (is_elsewhere or is_a_noun or is_the_source)
    is_named = has(where, "trunk branch") or any([re.test(wording()["branch"], made.said) for made in where])
    are_data = [made.value for made in ban.verbs] == ["merge"] and not is_named  # "Never merge into `options`"
    return [made for made in where if _is_branch(made)] if is_meant and not are_data else []

def _is_whole(ban, nouns):
    """ "Never commit secrets" is no ban on commits, nor "no merge commits" or "no amend or undo" on those deeds."""
    tail = [made for made in ban.objects[len(nouns):] if made.said != "git"]
    tail = [] if fits(tail, "^such command $") else tail
    is_plain = only_has(up_to(nouns, JOINTS), "deed goods changes code files anything my all general tool branch whole")
    is_of_one_tool = fits(nouns, "^tool (?:$|comma |or |and )") and nouns[0].said != "git"  # "Don't install `sudo`"
    is_a_remark = fits(ban.verbs[-1:] + nouns, "deed deed ") or has(ban.before, "word") and not ends(ban.before, "stop")
    is_a_feature = [word for word in those_of(ban.verbs, "word") if not word.said.endswith(("ing", "s"))]
    if ban.how == "nor" or ban.how == "no" and (is_a_remark or is_a_feature or has(nouns, "word")):
        return False
    if ban.how == "never" and ends(ban.before, "comma") and "told" not in ban.marks and not is_addressed(ban.before):
        return False  # "Repositories only flush, never commit."
    is_narrow = narrowing(tail) or fits(tail, "(?:to|on) (?:$|in |it |these |all )")  # "to either of them"
    return is_plain and not is_of_one_tool and not is_narrow and not fits(nouns, "my branch")

def _leaves_its_object_unsaid(ban, sentences):
    """As "keys live in the vault (never commit)", "`a.pem` - never commit" and "clients poll; we never push" do."""
    said = " ".join([made.said for tokens in sentences[-2:] + [ban.verbs, ban.after] for made in tokens])
    is_of_a_label = fits(ban.before, r"\b(?:path stop|we) $|^name stop |^(?:word )+(?:deed |files |thing )?stop $")
    has_one = re.test(wording()["other_object"], said) or is_of_a_label
    return not ban.objects and "told" not in ban.marks and has_one

def _is_a_place(ban):
    """With no verb, "never on `main`" is of a branch, and "never `main`" may be of a tag."""
    is_said_so = opens(ban.objects, "on to") or has(ban.before, "branch deed")
    return ban.how != "no" and (ban.how not in ("never", "nor") or is_said_so)

def deed_orders(ban, sentences):
    if not has(ban.verbs + ban.objects, "deed trunk goods") and ban.how != "protected":
        return []
    nouns = up_to(ban.objects, PREPOSITIONS + "such")
    is_purpose = fits(nouns, "(?:tool|command|name|path) (?:commands )?deed ")  # 不要用 npm 安装
    are_made = (not ban.verbs or has(ban.verbs, "create make do run use")) and not is_purpose
    ids = [made.value for made in those_of(ban.verbs + (nouns if are_made else []), "deed")]
    branches = _branches(ban, sentences)
    is_work = has(branches, "trunk") and (has(ban.verbs, "labour edit") or not ban.verbs and _is_a_place(ban))
    if branches and (ids or is_work):
        return branch_orders(ids or ["push" if ban.how == "protected" else "commit"], branches)
    kept = kept_out_of_commits(ban, sentences) if "commit" in ids or "stage" in ids else []
    if kept or not _is_whole(ban, nouns) or "existing" in ban.marks and ids != ["amend"]:
        return kept
    if _leaves_its_object_unsaid(ban, sentences):
        return []
    if has(nouns, "goods") and (has(ban.verbs, "create") or not ban.verbs and "new" in ban.marks):
        ids.append("dependency")
    if "by_hand" in ban.marks and "told" not in ban.marks:  # "Never push directly" leaves out where to.
        ids = [id for id in ids if not re.test(wording()["everyday"], id)]
    of_requests = "pull-request" in [made.value for made in nouns]
    narrower = {"install": "new" in ban.marks and "dependency", "merge": of_requests and "merge-request"}
    return [dict(kind = "run", thing = narrower.get(id) or id) for id in ids]
