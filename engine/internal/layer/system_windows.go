package layer

import (
	"cmp"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// systemOrganisationDir asks the kernel for the drive. The usual ways to find
// ProgramData go through environment variables, which a repository can set.
func systemOrganisationDir() string {
	system, _ := windows.GetSystemWindowsDirectory()
	return cmp.Or(filepath.VolumeName(system), "C:") + `\ProgramData\focus-guard`
}
