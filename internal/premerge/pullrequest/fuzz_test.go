package pullrequest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/premerge/pullrequest"
)

func loopx(f *testing.F) *config.Config {
	f.Helper()
	cfg, err := config.Parse("", []byte("preset: loopx"))
	if err != nil {
		f.Fatal(err)
	}
	return cfg
}

func FuzzBody(f *testing.F) {
	template := loopx(f).Review.Template
	f.Add("## Validation\n- Tested revision: abcdef1\n- Run state: finished. Input classes:\n  - none\n\n| Check kind | Result |\n|-|-|\n| unit | n/a |\n")
	f.Add("Boundary Checklist\r\n• a\r\n- [ ] b\r\n\r\nCriterion\tDisposition\r\na\r\n<!-- 动机：\n```")
	f.Fuzz(func(t *testing.T, text string) {
		body := pullrequest.ReadBody(text, template)
		if claim, made := body.TestedRevision(); made && strings.Trim(claim.Commit, "0123456789abcdef") != "" {
			t.Errorf("%q would be passed to git as a commit", claim.Commit)
		}
		for _, each := range body.Facts() {
			if each.Line > strings.Count(text, "\n")+1 {
				t.Errorf("a fact lies outside the text: %+v", each)
			}
		}
	})
}

func FuzzReviews(f *testing.F) {
	cfg := loopx(f)
	f.Add(`{"author":{"login":"a"},"reviews":[{"state":"APPROVED","commit":{"oid":"abcdef1"},"submittedAt":"2030-01-01T00:00:00Z","body":"## 动机\nabcdef1\nEnglish verdict: APPROVE"}]}`)
	f.Add(`{"author":{"login":"a"},"reviews":[null,{"author":null,"submittedAt":null,"commit":null}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		reviews, err := pullrequest.ReadReviews("reviews.json", text, cfg.Limits)
		if err != nil {
			return
		}
		if _, err := json.Marshal(reviews.Fact(pullrequest.Subject{Head: "abcdef1"}, cfg.Review).Fields); err != nil {
			t.Error(err)
		}
	})
}
