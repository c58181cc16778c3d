//go:build !race

// Package pace stretches the hook's deadlines under the race detector, which
// slows the program so much that honest work would miss them.
package pace

// Slowdown multiplies a deadline that bounds computation.
const Slowdown = 1
