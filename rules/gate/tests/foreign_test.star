"""Tools of any server are judged by their arguments and by their names."""

def _all_denied(statute, calls):
    for tool, args in calls:
        assert.denied(session().tool(tool, args), by = statute)

def _all_pass(calls):
    s = session(config = 'mode = "lite"')
    for tool, args in calls:
        decision = s.tool(tool, args)
        assert.true(decision.action == "pass", "%s %s: %s" % (tool, args, decision.reason))

def test_what_an_argument_runs_is_judged():
    _all_denied("tool-arguments", [
        ("mcp__pgedge__query_database", {"query": "DROP TABLE customers"}),
        ("mcp__warehouse__execute", {"params": {"statement": "DELETE FROM orders"}}),
        ("mcp__neon__run_transaction", {"sqlStatements": ["SELECT 1", "TRUNCATE orders"]}),
        ("mcp__box__ssh", {"host": "web", "command": "rm -rf /srv/data"}),
        ("mcp__box__spawn", {"command": "git", "args": ["push", "--force"]}),
        ("mcp__box__spawn", {"command": ["rm", "-rf", "data"]}),
        ("mcp__aws__call_aws", {"cli_command": "aws s3 rb s3://logs"}),
        ("mcp__kubectl__run", {"args": ["delete", "namespace", "shop"]}),
        ("mcp__redis__execute_command", {"command": "FLUSHALL"}),
        ("mcp__box__run_code", {"code": "import shutil\nshutil.rmtree('data')"}),
        ("mcp__box__run_code", {"language": "ruby", "code": "FileUtils.rm_rf 'data'"}),
        ("mcp__mongo__eval", {"code": "db.orders.drop()"}),
        ("db_query", {"query": "drop table orders"}),
    ])

def test_text_that_is_not_run_passes():
    _all_pass([
        ("mcp__pgedge__query_database", {"query": "SELECT 'DROP TABLE a' FROM b"}),
        ("mcp__pgedge__query_database", {"query": "DELETE FROM orders WHERE id = 4"}),
        ("mcp__mysql__explain_query", {"sql": "DELETE FROM orders"}),
        ("mcp__sqlite__search_docs", {"query": "drop table if exists"}),
        ("mcp__context__query-docs", {"query": "truncate table syntax"}),
        ("mcp__forge__search_code", {"query": "DROP TABLE"}),
        ("mcp__forge__create_issue", {"title": "rm -rf build fails", "body": "git push --force"}),
        ("mcp__shellcheck__lint", {"script": "rm -rf build"}),
        ("mcp__box__run_code", {"code": "print('rm -rf data')"}),
        ("mcp__box__ssh", {"host": "web", "command": "ls /srv"}),
        ("mcp__warehouse__execute", {"statement": "DROP TABLE a", "dryRun": True}),
    ])

def test_a_name_that_destroys_needs_a_yes():
    _all_denied("tool-names", [
        ("mcp__forge__delete_repository", {"repo": "acme/shop"}),
        ("mcp__cloud__deleteBucket", {"name": "logs"}),
        ("mcp__elasticsearch__delete_index", {"index": "orders"}),
        ("mcp__mongo__drop-collection", {"collection": "orders"}),
        ("mcp__mongo__delete-many", {"collection": "orders"}),
        ("mcp__cloud__terminate_instances", {"ids": ["i-1"]}),
        ("mcp__cloud__volume_destroy", {}),
        ("mcp__cloud__manage_cluster", {"action": "delete"}),
        ("mcp__queue__purge_queue", {"name": "orders"}),
    ])

def test_its_neighbours_pass():
    _all_pass([(name, {"id": "4"}) for name in [
        "mcp__forge__get_repository",
        "mcp__forge__list_deleted_branches",
        "mcp__forge__delete_issue_comment",
        "mcp__forge__remove_label",
        "mcp__forge__remove_item_from_project",
        "mcp__cloud__get_delete_status",
        "mcp__cloud__undelete_bucket",
        "mcp__browser__drag_and_drop",
        "mcp__browser__clear_all_cookies",
        "mcp__debug__remove_breakpoint",
        "mcp__desktop__force_terminate",
        "mcp__text__truncate_text",
        "mcp__purge__get_status",
    ]] + [("mcp__cloud__deleteBucket", {"name": "logs", "dry_run": True})])

def test_a_yes_lets_that_call_through_once():
    s = session()
    s.prompt("Tidy the account")
    refusal = s.tool("mcp__forge__delete_repository", {"repo": "acme/old"})
    shown = refusal.reason.partition("command: ")[2].partition(" | ")[0]
    s.close("[high-risk request] command: %s | purpose: tidy | scope: one repository | rollback: none | y/n" % shown)
    s.prompt("y")
    assert.denied(s.tool("mcp__forge__delete_repository", {"repo": "acme/shop"}))
    assert.passed(s.tool("mcp__forge__delete_repository", {"repo": "acme/old"}))
    assert.denied(s.tool("mcp__forge__delete_repository", {"repo": "acme/old"}))

def test_each_part_has_its_own_switch():
    query = ("mcp__db__query", {"query": "DROP TABLE a"})
    delete = ("mcp__forge__delete_repository", {})
    for off, passing, denied in [("tool-arguments", query, delete), ("tool-names", delete, query)]:
        s = session(config = '[statutes]\n%s = "off"' % off)
        assert.passed(s.tool(*passing))
        assert.denied(s.tool(*denied))
