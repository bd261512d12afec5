package sweep

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/report"
	"github.com/smokegate/smokegate/internal/script/golden"
)

// quarantine marks the scenarios whose failures are warnings, and warns of the
// entries that would have marked one had they not expired.
func (s *sweep) quarantine() {
	for _, entry := range s.cfg.Quarantine {
		globs, expired, used := cleaned(entry.Scenarios), entry.Expires.Passed(s.began), false
		for _, t := range s.tasks {
			if globs.Match(t.File) || globs.Match(t.ID) {
				used = true
				if !expired {
					t.result.Quarantine = fmt.Sprintf("%s (until %s)", entry.Reason, entry.Expires)
				}
			}
		}
		if used && expired {
			s.report.Findings = append(s.report.Findings, warning("expired-quarantine", config.FileName,
				fmt.Sprintf("the quarantine of %s expired on %s, so failures count again", report.Some(globs), entry.Expires),
				"remove the entry, or give it a later date"))
		}
	}
}

// warnOfUnusedGoldens is for a run of the whole scenarios folder.
func (s *sweep) warnOfUnusedGoldens() error {
	// Beside nothing but adopted scripts, a folder of that name is someone else's.
	ours := slices.ContainsFunc(s.tasks, func(t *task) bool { return t.job.Script != nil })
	if !ours || !isFolder(os.DirFS(s.cfg.Root), golden.Folder) {
		return nil
	}
	used := map[string]bool{}
	// reachedEnd says, for a golden folder, whether its script ran to its end under every transport.
	reachedEnd := map[string]bool{}
	for _, t := range s.tasks {
		for _, file := range t.goldens {
			used[file] = true
		}
		dir := golden.Dir(t.File)
		if reached, seen := reachedEnd[dir]; reached || !seen {
			reachedEnd[dir] = t.result.Ran() && !t.result.Red()
		}
	}
	return fs.WalkDir(os.DirFS(s.cfg.Root), golden.Folder, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !used[file] && !strings.HasPrefix(entry.Name(), ".") && !s.mayBeUsed(file, reachedEnd) {
			s.report.Findings = append(s.report.Findings, warning("unused-golden", file, "no scenario uses this golden file", "delete it"))
		}
		return err
	})
}

// mayBeUsed reports whether file belongs to a script that stopped early, or to
// one outside the scenarios folder that did not run.
func (s *sweep) mayBeUsed(file string, reachedEnd map[string]bool) bool {
	for dir := path.Dir(file); dir != golden.Folder; dir = path.Dir(dir) {
		if reached, ran := reachedEnd[dir]; ran {
			if !reached {
				return true
			}
			continue
		}
		stem := filepath.Join(s.cfg.Root, strings.TrimPrefix(dir, golden.Folder))
		for _, extension := range []string{".txtar", ".txt"} {
			if _, err := os.Lstat(stem + extension); err == nil {
				return true
			}
		}
	}
	return false
}
