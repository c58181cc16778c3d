//go:build race

package pace

// Slowdown multiplies a deadline that bounds computation.
const Slowdown = 8
