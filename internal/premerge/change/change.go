// Package change reads a change out of git: its base, its commits, and the
// files that it edits, with uncommitted work made into git objects like the
// rest. It judges nothing, and leaves the repository as it found it.
package change

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/smokegate/smokegate/internal/git"
)

// Options says which change to read.
type Options struct {
	// Dir is any folder of the work tree.
	Dir string
	// Base is a revision. Without it the base is the default branch or, with Staged, the head.
	Base string
	// Staged takes the index in place of the work tree.
	Staged bool
	// Ignore names files that are no part of the change if they are untracked.
	Ignore []string
}

// Change is everything between the merge base and the work tree. Its paths
// start at the repository's root.
type Change struct {
	Repo  *git.Repo
	Store *git.Store
	// Head is a commit. Before the first one it is empty, and Base and MergeBase are the empty tree.
	Head string
	// Base is the tip of the revision BaseName.
	Base, BaseName string
	MergeBase      string
	// Result is the commit or tree that has the change's files.
	Result string
	// Dirty says that there is work beyond Head.
	Dirty   bool
	Edits   []git.Edit
	Commits []git.Commit
	// Staged holds what the index changes, which the work tree may have changed again.
	Staged []git.Edit
	// Nested lists untracked repositories, which are left out.
	Nested []string
}

// Open reads a change. It lives no longer than ctx, and the caller must close it.
func Open(ctx context.Context, options Options) (*Change, error) {
	repo, err := git.Open(ctx, options.Dir)
	if err != nil {
		return nil, err
	}
	// This is the one step that grows with the tree, so the others run beside it.
	state := sync.OnceValues(func() (git.State, error) { return repo.State(ctx) })
	var group errgroup.Group
	if !options.Staged {
		group.Go(func() error {
			_, err := state()
			return err
		})
	}
	c := &Change{Repo: repo}
	if c.Store, err = repo.OpenStore(ctx); err != nil {
		return nil, cmp.Or(err, group.Wait())
	}
	if err = c.findBase(ctx, options); err == nil {
		err = c.readCommits(ctx)
	}
	if err == nil {
		err = c.readUncommitted(ctx, options, state)
	}
	if err := cmp.Or(err, group.Wait()); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Close removes the objects that were made of uncommitted work.
func (c *Change) Close() error { return c.Store.Close() }

// readCommits sets Edits to those of the head.
func (c *Change) readCommits(ctx context.Context) error {
	if len(c.Commits) == 0 {
		return nil
	}
	// The whole change is one more comparison: that of the head, as if the merge base were its parent.
	all := slices.Concat(c.Commits, []git.Commit{{ID: c.Head, Parents: []string{c.MergeBase}}})
	if err := c.Store.AddEdits(ctx, all); err != nil {
		return err
	}
	c.Commits, c.Edits = all[:len(all)-1], all[len(all)-1].Edits[0]
	return nil
}

func (c *Change) readUncommitted(ctx context.Context, options Options, state func() (git.State, error)) (err error) {
	if options.Staged {
		err = c.takeIndex(ctx)
	} else {
		err = c.takeWorkTree(ctx, options.Ignore, state)
	}
	if err == nil && c.Dirty {
		c.Edits, err = c.Store.Diff(ctx, c.MergeBase, c.Result)
	}
	return err
}

func (c *Change) takeIndex(ctx context.Context) (err error) {
	if c.Result, err = c.Store.StagedTree(ctx); err != nil {
		return err
	}
	committed, err := c.Store.TreeOf(cmp.Or(c.Head, c.Base))
	c.Dirty = committed != c.Result
	return err
}

func (c *Change) takeWorkTree(ctx context.Context, ignore []string, readState func() (git.State, error)) error {
	state, err := readState()
	if err != nil {
		return err
	}
	ignored := c.among(state.Untracked, ignore)
	c.Nested, c.Result = state.Nested, c.Head
	if c.Dirty = len(state.Changed) > 0 || len(state.Untracked) > len(ignored); !c.Dirty {
		return nil
	}
	if c.Result, err = c.Store.WorkingTree(ctx, slices.Concat(ignored, c.Nested)); err != nil || len(state.Changed) == 0 {
		return err
	}
	c.Staged, err = c.Store.StagedEdits(ctx, c.Head)
	return err
}

// among returns those of paths that are one of files, however these are spelt.
func (c *Change) among(paths, files []string) []string {
	var wanted []os.FileInfo
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			wanted = append(wanted, info)
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		info, err := os.Lstat(filepath.Join(c.Repo.Root, path))
		return err != nil || !slices.ContainsFunc(wanted, func(file os.FileInfo) bool { return os.SameFile(file, info) })
	})
}

// Conflicts lists the paths that keep the change from merging into its base.
func (c *Change) Conflicts(ctx context.Context) ([]string, error) {
	if c.Base == c.MergeBase || len(c.Edits) == 0 {
		return nil, nil
	}
	return c.Store.Conflicts(ctx, c.Base, c.Head, c.Result)
}

// PatchID identifies what commit changes since it left the base. It is empty if that is nothing.
func (c *Change) PatchID(ctx context.Context, commit string) (string, error) {
	starts, err := c.Store.MergeBases(ctx, c.Base, commit)
	if len(starts) != 1 {
		return "", err
	}
	return c.Store.PatchID(ctx, starts[0], commit)
}

// Renames maps the old path of each renamed file to its new one.
func (c *Change) Renames() map[string]string {
	renames := map[string]string{}
	for _, edit := range c.Edits {
		if paths := edit.Paths(); len(paths) == 2 {
			renames[paths[0]] = paths[1]
		}
	}
	return renames
}
