// Package rules holds the built-in rule pack: every statute, threshold,
// signature and message.
package rules

import "embed"

// Files is this folder.
//
//go:embed *.star *.toml */*
var Files embed.FS
