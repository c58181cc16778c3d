// Package realhosts holds the end-to-end tests, which drive the real hosts with
// a scripted model on loopback. They are behind the build tag "realhosts";
// .ci/real-hosts installs the hosts and runs them where there is no other network.
//
// Whatever a script asks for really runs, so it stays inside the test's own
// workspace.
package realhosts
