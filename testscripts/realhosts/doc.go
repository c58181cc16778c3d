// Package realhosts holds the end-to-end tests, which drive real DSH and real
// Codex with a scripted model on loopback. They are behind the build tag
// "realhosts"; .ci/real-hosts installs the hosts and runs them.
//
// Whatever a script asks for really runs, so it stays inside the test's own
// workspace.
package realhosts
