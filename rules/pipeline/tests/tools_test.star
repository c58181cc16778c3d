# What is made of a tool that no table names.

_PROBE = """
def _ask(ctx, call):
    return note("verbatim", text = "is " + call.kind + ".", bare = True)

statute("probe", check = {"pre_tool": _ask})
"""

def _expect(kind, tools):
    s = session(rules = {"probe.star": _PROBE})
    s.prompt("tidy up")
    for tool in tools:
        d = s.tool(tool, {"pathInProject": "a.txt"})
        assert.passed(d)
        assert.true("is %s." % kind in d.context, tool + " " + d.context)

def test_a_tool_may_change_files_unless_its_own_name_says_that_it_looks():
    _expect("run", [
        "mcp__webstorm__replace_text_in_file",
        "mcp__webstorm__reformat_file",
        "mcp__research__save_notes",
        "mcp__code__search_and_replace",
        "mcp__code__searchReplace",
        "mcp__code__find-and-fix",
        "mcp__docs__get_or_create_page",
        "mcp__net__fetch_to_file",
        "mcp__webpack__build",
        "webpack_build",
    ])

def test_a_tool_that_looks_is_a_search():
    _expect("search", [
        "mcp__webstorm__get_file_text_by_path",
        "mcp__webstorm__search_in_files_by_text",
        "mcp__brave-search__brave_web_search",
        "mcp__tavily__tavily-search",
        "mcp__exa__web_search_exa",
        "mcp__zai__webReader",
        "mcp__fetch__fetch",
        "mcp__ci__list_jobs",
        "github_search_issues",
    ])
