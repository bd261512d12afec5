package config_test

import (
	"strings"
	"testing"

	"github.com/smokegate/smokegate/internal/config"
)

func TestOwnKeysReplaceThePresetsOneByOne(t *testing.T) {
	own := "preset: loopx\nreview:\n  sign_off: false\n  form: null\n  template:\n    sections: [{title: Why}]\n"
	cfg, err := config.Parse("", []byte(own))
	if err != nil {
		t.Fatal(err)
	}
	review := cfg.Review
	if review.SignOff || review.Form != nil || len(review.Template.Sections) != 1 || review.Template.Sections[0].Need != "" {
		t.Errorf("own keys did not win: %+v %+v", review, review.Template)
	}
	if len(review.Holds) == 0 || len(review.Template.Fields) == 0 || len(cfg.Docs.Pairs) == 0 {
		t.Errorf("the other keys were lost: %+v", cfg.Reviewing)
	}
}

func TestBadConventionsAreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"\npreset: loopy":                                            `:2:9: unknown preset "loopy"`,
		"preset: ../presets/loopx":                                   "unknown preset",
		"review: {holds: [{paths: [a]}]}":                            "a hold needs",
		"review: {template: {sections: [{title: A, need: always}]}}": "unknown need",
		"review: {template: {fields: [{label: A, alone: [b]}]}}":     "not among the values",
		"docs: {pairs: [{paths: [a]}]}":                              "a pair needs",
	} {
		if _, err := config.Parse("", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
