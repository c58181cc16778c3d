// Package warm has the system back the first of the heap with memory while the program starts up.
// Otherwise a hook stops for each new page, and spends more time on that than on its rules.
package warm
