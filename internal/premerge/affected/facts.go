package affected

import (
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/smokegate/smokegate/internal/check/fact"
	"github.com/smokegate/smokegate/internal/config"
)

// Facts describes each script that the change removes, or whose covers lose a glob.
func (p *Plan) Facts() ([]fact.Fact, error) {
	var facts []fact.Fact
	for _, file := range slices.Sorted(maps.Keys(p.before)) {
		now := p.nowAt(file)
		if p.after[now] == nil {
			facts = append(facts, fact.Fact{Kind: "scenario", Fields: fact.Fields{"kept": false}, File: file})
			continue
		}
		var narrowed []string
		for _, glob := range p.before.covers(file) {
			lost, err := p.narrows(glob, p.after.covers(now))
			if err != nil {
				return nil, err
			}
			if lost {
				narrowed = append(narrowed, glob)
			}
		}
		if narrowed != nil {
			facts = append(facts, fact.Fact{Kind: "scenario", Fields: fact.Fields{"kept": true, "narrowed": narrowed}, File: now})
		}
	}
	return facts, nil
}

// narrows reports whether covers leave out a file that glob matched and that
// still exists, or the files that glob would match in future. A glob that only
// follows its files to a new place, or goes with them, narrows nothing.
func (p *Plan) narrows(glob string, covers config.Globs) (bool, error) {
	if slices.Contains(covers, glob) {
		return false, nil
	}
	options := []doublestar.GlobOption{doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors()}
	matched, err := doublestar.Glob(p.project.Before.Files, glob, options...)
	if err != nil {
		return false, err
	}
	staying := 0
	for _, file := range matched {
		if _, err := p.project.After.Files.Stat(p.nowAt(file)); err != nil {
			continue
		}
		if !covers.Match(p.nowAt(file)) {
			return true, nil
		}
		if p.nowAt(file) == file {
			staying++
		}
	}
	// A path that nothing but a wildcard at least as wide would match.
	future := strings.NewReplacer("**", "\x01/\x01", "*", "\x01").Replace(glob)
	return future != glob && (staying > 0 || len(matched) == 0) && !covers.Match(future), nil
}
