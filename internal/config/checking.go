package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/smokegate/smokegate/internal/report"
	"github.com/smokegate/smokegate/internal/suggest"
)

// Checking says which policies judge which files.
type Checking struct {
	Policies []string    `yaml:"policies"`
	Data     []string    `yaml:"data"`
	Exclude  []Exclusion `yaml:"exclude"`
	Levels   []Level     `yaml:"levels"`
	Waivers  []Waiver    `yaml:"waivers"`
}

// Exclusion leaves files out when a folder or a change is checked.
type Exclusion struct {
	Paths  Globs  `yaml:"paths"`
	Reason string `yaml:"reason"`
}

func (e Exclusion) validate() error {
	if len(e.Paths) == 0 || strings.TrimSpace(e.Reason) == "" {
		return errors.New("an exclusion needs paths and a reason")
	}
	return nil
}

// LevelOff is the level that turns a rule's findings into waived ones.
const LevelOff = "off"

// Level changes the severity of the rules that match Rule, a glob, in Paths.
// No paths means everywhere. The last entry that matches wins.
type Level struct {
	Rule   string `yaml:"rule"`
	Paths  Globs  `yaml:"paths"`
	Level  string `yaml:"level"`
	Reason string `yaml:"reason"`
}

func (l Level) validate() error {
	levels := []string{string(report.SeverityError), string(report.SeverityHold), string(report.SeverityWarning), LevelOff}
	if !slices.Contains(levels, l.Level) {
		return &report.Problem{Message: fmt.Sprintf("unknown level %q", l.Level), Hint: suggest.Hint(l.Level, levels)}
	}
	if l.Rule == "" {
		return errors.New("a level needs a rule")
	}
	return Globs{l.Rule}.validate()
}

// Waiver accepts the one finding that has its fingerprint.
type Waiver struct {
	Fingerprint string `yaml:"fingerprint"`
	Reason      string `yaml:"reason"`
	Expires     Expiry `yaml:"expires"`
}

func (w Waiver) validate() error {
	if w.Fingerprint == "" || strings.TrimSpace(w.Reason) == "" {
		return errors.New("a waiver needs a fingerprint and a reason")
	}
	return nil
}
