// Package checkpoint keeps what a task is about to change, and takes a task back.
//
// Each workspace has a store under the guard's home:
//
//	git/                a private git directory, with an index for each root
//	catalog-ROOT        the root's files at its latest checkpoint
//	refused-ROOT        why the root was last found past the limits
//	tasks/ID/task       whose task it is
//	tasks/ID/root-ROOT  how its checkpoint of that root went
//	tasks/ID/files-ROOT the catalog of that checkpoint
//	tasks/ID/calls      when its calls ran, and what they named
//	tasks/ID/saved      the files saved just before a call, with their content in copies/
//	tasks/ID/changes    what it changed
//
// A root is the workspace, or another checkout that the task worked in. Git
// holds the content and a tree for each checkpoint. It never sees the files
// themselves: they are read here and handed over as bytes, so no filter,
// attribute or line-ending setting can apply, and a nested repository is a
// folder like any other. The catalog adds what a tree cannot hold: full modes,
// owners, empty folders, and what was left out and why.
//
// Paths are absolute and have forward slashes. Limits and the look of a secret
// come from the rules, as a Policy.
package checkpoint
