package packaging

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLeaks(t *testing.T) {
	type files = map[string]string
	const hatch = "[build-system]\nbuild-backend = \"hatchling.build\"\n"
	const mended = ".ai\r\n.focus-guard/AUDIT.log*\r\n"
	const log, backup = " .focus-guard/AUDIT.log", " .ai/backup/FILE.bak"
	const all = log + " .ai/CASE_FILE.md" + backup
	const docker, npm = "a Docker build context", "an npm package"
	const selecting = hatch + "[tool.hatch.build.targets.sdist]\ninclude = [\"/src\"]"
	const excluding = hatch + "[tool.hatch.build]\nexclude = [\".ai\", \".focus-guard\"]"
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"no packaging":           {files{"go.mod": "module x"}, ""},
		"Dockerfile":             {files{"Dockerfile": "FROM scratch"}, docker + all},
		"Dockerfile, mended":     {files{"Dockerfile": "", ".dockerignore": "\ufeff" + mended}, ""},
		"Docker's * is shallow":  {files{"Dockerfile": "", ".dockerignore": "*.log\n.ai"}, docker + log},
		"Docker, allow list":     {files{"Dockerfile": "", ".dockerignore": "*\n!src"}, ""},
		"Docker, own ignore":     {files{"Dockerfile": "", "Dockerfile.dockerignore": mended}, ""},
		"Compose, root":          {files{"compose.yaml": "services:\n  a:\n    build: .\n"}, docker + all},
		"Compose, subfolder":     {files{"compose.yaml": "services:\n  a:\n    build: ./api\n"}, ""},
		"Hatchling":              {files{"pyproject.toml": hatch}, "a Python sdist" + all},
		"Hatchling, mended":      {files{"pyproject.toml": hatch, ".gitignore": mended}, ""},
		"git's * is deep":        {files{"pyproject.toml": hatch, ".gitignore": "*.log\n/.ai/"}, ""},
		"Hatchling, a selection": {files{"pyproject.toml": selecting}, ""},
		"Hatchling, excluded":    {files{"pyproject.toml": excluding}, ""},
		"setuptools":             {files{"setup.py": "", "MANIFEST.in": "include README.md\ngraft src"}, ""},
		"setuptools, all":        {files{"setup.py": "", "MANIFEST.in": "graft .\nprune .ai"}, "a Python sdist" + log},
		"npm":                    {files{"package.json": `{"name":"x"}`, ".npmignore": "test"}, ""},
		"npm, named":             {files{"package.json": `{"name":"x","files":[".focus-guard/AUDIT.log"]}`}, npm + log},
		"npm, inner ignore":      {files{"package.json": `{"name":"x"}`, ".ai/.npmignore": "*.md"}, npm + backup},
		"VS Code":                {files{"package.json": `{"engines":{"vscode":"^1"}}`}, "a VS Code extension" + all},
		"Helm":                   {files{"Chart.yaml": ""}, "a Helm chart" + all},
		"gcloud, mended":         {files{".gcloudignore": "#!include:.gitignore", ".gitignore": mended}, ""},
	} {
		dir := t.TempDir()
		for file, content := range c.files {
			os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755)
			os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644)
		}
		var got string
		for _, leak := range Leaks(dir) {
			got += leak.Package + " " + strings.Join(leak.Takes, " ")
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
