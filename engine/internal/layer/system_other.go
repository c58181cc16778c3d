//go:build !windows

package layer

import "runtime"

func systemOrganisationDir() string {
	if runtime.GOOS == "darwin" {
		return "/Library/Application Support/focus-guard"
	}
	return "/etc/focus-guard"
}
