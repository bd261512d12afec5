package policytest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/smokegate/smokegate/internal/policy"
)

// pollInterval is short enough to feel immediate. Polling, unlike change
// notification, also works on network and container mounts, and in new folders.
const pollInterval = 200 * time.Millisecond

// Watch notes the state of trees, and returns a function that waits until it
// differs and has settled, or else until ctx ends, and then reports false. The files
// in ignore are left out, so that a run's own report does not start the next.
func Watch(trees []policy.Tree, ignore []string) (wait func(ctx context.Context) bool) {
	before := stamp(trees, ignore)
	return func(ctx context.Context) bool {
		ticker := time.NewTicker(pollInterval)
		defer ticker.Stop()
		for last := before; ; {
			select {
			case <-ctx.Done():
				return false
			case <-ticker.C:
			}
			current := stamp(trees, ignore)
			if current != before && current == last {
				return true
			}
			last = current
		}
	}
}

// stamp sums up the files that a test can read.
func stamp(trees []policy.Tree, ignore []string) string {
	var text strings.Builder
	for _, tree := range trees {
		// A file that cannot be read is absent from the stamp, and the next run says why.
		_ = fs.WalkDir(tree.FS, tree.Path, func(name string, _ fs.DirEntry, _ error) error {
			if !slices.Contains([]string{".rego", ".txtar", ".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name))) {
				return nil
			}
			if info, err := fs.Stat(tree.FS, name); err == nil && !isOneOf(info, ignore) {
				fmt.Fprintln(&text, name, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return text.String()
}

func isOneOf(file fs.FileInfo, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	})
}
