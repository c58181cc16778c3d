// Package profiles holds the built-in model profiles, one file a model family.
package profiles

import "embed"

// Files is this folder.
//
//go:embed *.toml
var Files embed.FS
