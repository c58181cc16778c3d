// Package checkpoint saves files before a call changes them, and takes a task back.
//
// Each call that may change files is a step. A scan before it and a scan after
// it save whatever has changed, whoever changed it, and tell the steps that were
// open meanwhile. So what changed between steps is nobody's, with no clock
// involved. Whose a change is, where steps overlap or never end, is worked out
// only when a task's history is read.
//
// Each workspace has a store under the guard's home:
//
//	catalog/          every path as it was last seen
//	packs/, objects/  sealed contents, and where each lies
//	kept/             hard links to large files, made just before a delete
//	open/             the steps that still hear of changes
//	tasks/ID/task     whose task it is
//	tasks/ID/steps    its steps' beginnings and ends, and its undos
//	tasks/ID/changes  the changes that its steps heard of
//
// Files are read here, byte for byte, so none of git's filters, attributes or
// line-ending settings apply, and git need not be installed. Paths are absolute
// and have forward slashes. Limits come from the rules, as a Policy.
package checkpoint
