package packaging

import (
	"strings"

	"github.com/moby/patternmatcher"
)

func matchesAsDocker(patterns []string, file string) bool {
	matched, _ := patternmatcher.MatchesOrParentMatches(file, patterns)
	return matched
}

// matchesAsGit rewrites the lines of a .gitignore as Docker's, in which every pattern starts at the root.
func matchesAsGit(lines []string, file string) bool {
	var patterns []string
	for _, line := range lines {
		pattern, negated := strings.CutPrefix(strings.TrimSpace(line), "!")
		if pattern = strings.TrimSuffix(pattern, "/"); pattern == "" || strings.HasPrefix(pattern, "#") {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		if pattern = strings.TrimPrefix(pattern, "/"); negated {
			pattern = "!" + pattern
		}
		if _, err := patternmatcher.New([]string{pattern}); err == nil {
			patterns = append(patterns, pattern)
		}
	}
	return matchesAsDocker(patterns, file)
}
