// Package affected finds the scenarios that a change calls for, runs them in
// copies of the head and the base, and compares the results.
package affected

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/premerge/change"
	"github.com/smokegate/smokegate/internal/script/golden"
	"github.com/smokegate/smokegate/internal/sweep"
)

// inventory holds the scenarios of one tree by file. Those of a file differ only in transport.
type inventory map[string][]sweep.Entry

func (i inventory) covers(file string) config.Globs {
	if entries := i[file]; len(entries) > 0 {
		return entries[0].Covers
	}
	return nil
}

// Plan is what a change means for a project's scenarios. Its paths start at the project's root.
type Plan struct {
	project *change.Project
	renames map[string]string
	// before, tip and after each go by their own configuration.
	before, tip, after inventory
	// runnable holds the head's scripts: as the base's tip would run them or, if they are new, as the head would.
	runnable inventory
	// because maps each selected file to a changed path that selected it.
	because map[string]string
	covered map[string]bool
	listed  map[listing]inventory
}

type listing struct {
	tree   string
	config *config.Config
}

// NewPlan selects the scenarios for a change, with no cap on their number.
func NewPlan(project *change.Project) (*Plan, error) {
	p := &Plan{project: project, renames: map[string]string{}, because: map[string]string{}, covered: map[string]bool{}, listed: map[listing]inventory{}}
	for from, to := range project.Renames() {
		p.renames[project.Name(from)] = project.Name(to)
	}
	before, beforeErr := p.list(project.Before, project.Before.Config)
	tip, tipErr := p.list(project.Tip, project.Tip.Config)
	after, afterErr := p.list(project.After, project.After.Config)
	gated, gatedErr := p.list(project.After, project.Tip.Config)
	if err := errors.Join(change.OnBase(cmp.Or(beforeErr, tipErr)), cmp.Or(afterErr, gatedErr)); err != nil {
		return nil, err
	}
	p.before, p.tip, p.after, p.runnable = before, tip, after, maps.Clone(after)
	for file, entries := range gated {
		if before[file] != nil || tip[file] != nil {
			p.runnable[file] = entries
		}
	}
	p.selectByCovers()
	p.selectByOwnFiles()
	p.selectBroken()
	return p, nil
}

func (p *Plan) list(side change.Side, cfg *config.Config) (inventory, error) {
	key := listing{side.ID, cfg}
	if known, ok := p.listed[key]; ok {
		return known, nil
	}
	found, err := sweep.Discover(cfg, sweep.Selection{Everything: true, FS: side.Files})
	if err != nil {
		return nil, err
	}
	p.listed[key] = inventory{}
	for _, entry := range found.Entries {
		p.listed[key][entry.File] = append(p.listed[key][entry.File], entry)
	}
	return p.listed[key], nil
}

// nowAt returns the path on the head of a file of the base.
func (p *Plan) nowAt(file string) string { return cmp.Or(p.renames[file], file) }

func (p *Plan) selectByCovers() {
	changed := p.project.Names()
	// Many scripts of a suite share their globs.
	matches := map[string][]string{}
	for _, scripts := range []inventory{p.runnable, p.after, p.tip, p.before} {
		for _, file := range slices.Sorted(maps.Keys(scripts)) {
			for _, glob := range scripts.covers(file) {
				if _, known := matches[glob]; !known {
					matches[glob] = slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return !config.Globs{glob}.Match(name) })
				}
				p.selectFor(p.nowAt(file), matches[glob])
			}
		}
	}
}

func (p *Plan) selectFor(file string, changed []string) {
	if len(changed) > 0 {
		p.because[file] = cmp.Or(p.because[file], changed[0])
	}
	if p.runnable[file] != nil {
		for _, name := range changed {
			p.covered[name] = true
		}
	}
}

func (p *Plan) selectByOwnFiles() {
	owners := map[string][]string{}
	for file := range p.runnable {
		owners[golden.Dir(file)] = append(owners[golden.Dir(file)], file)
	}
	for _, name := range p.project.Names() {
		if p.runnable[name] != nil {
			p.because[name] = name
		}
		for dir := path.Dir(name); IsGolden(dir); dir = path.Dir(dir) {
			for _, file := range owners[dir] {
				p.because[file] = cmp.Or(p.because[file], name)
			}
		}
	}
}

// selectBroken takes the scripts that cannot be read, since any change may be one that they cover.
func (p *Plan) selectBroken() {
	for file, entries := range p.runnable {
		if entries[0].Broken() && len(p.project.Edits) > 0 {
			p.because[file] = cmp.Or(p.because[file], file)
		}
	}
}

// IsGolden reports whether a path is under the folder of expected output.
func IsGolden(name string) bool { return strings.HasPrefix(name, golden.Folder+"/") }

// Accounts reports whether a changed path is a script or a golden, or is covered by a scenario that will run.
func (p *Plan) Accounts(name string) bool {
	return p.covered[name] || p.runnable[name] != nil || IsGolden(name)
}
