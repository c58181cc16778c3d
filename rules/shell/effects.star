"""The files that a program reads and writes, from its row in rules/shell/programs."""

load("//shell/paths.star", "content_of", "locate", "read", "write")

special = lazy("//shell/writers.star", "special")

# Reads are only evidence, so a longer list is not worth its time.
_MOST_READS = 1000

def effects(disk, command):
    spec, options = command.spec, command.options
    if options.has(spec.get("harmless", ["--help", "-WhatIf"])):
        return
    for path in options.values(spec.get("output")):
        write(disk, command, path, "overwrite")
    for path in options.values(spec.get("output_folder")):
        write(disk, command, path, "meta")
    if "effect" in spec and special(disk, command, file_operands(command)):
        return
    if "writes" in spec:
        for word in file_operands(command):
            write(disk, command, word, spec["writes"])
    elif "reads" in spec:
        _reads(disk, command, file_operands(command))

def file_operands(command):
    """The operands that name files: not a pattern, a mode or an owner."""
    spec, options = command.spec, command.options
    skip = 0 if options.has(spec.get("no_skip")) else spec.get("skip", 0)
    return options.values(spec.get("paths")) + options.operands[skip:]

def _reads(disk, command, words):
    whole = command.spec["reads"] == "whole" and not command.options.has(command.spec.get("ranged"))
    for word in words[:_MOST_READS]:
        read(command, word, whole)
    if whole and not words:
        command.output = command.input
    elif whole and command.captured and len(words) == 1 and not command.remote:
        content = content_of(disk, locate(command, words[0]))
        if content and len(content) <= disk.ctx.settings.risk.substituted_bytes:
            command.output = content
