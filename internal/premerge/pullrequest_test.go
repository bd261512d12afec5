package premerge_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/smokegate/smokegate/harness"
)

const (
	opening = `## Goal And Delivered Outcome

- Goal/source and gap: totals were rounded twice.

## Scope And Continuation

Complete.

`
	validation = `## Validation

- Tested revision: ` + "`HEAD`" + `
- Run state: finished
- Input classes: synthetic

| Check kind | Result | Public-safe evidence / limitation |
| --- | --- | --- |
| ` + "`unit` | `passed`" + ` | Twelve tests of rounding. |

`
	closing = `## Frontend / Visual Evidence

- UI impact: none

## Type of Change

- [x] Bug fix
- [ ] New feature

## LoopX Area

- [ ] Control plane

## Boundary Checklist

- [x] Nothing private.
- [x] No benchmark work.
- [x] In scope.
- [x] No UI change.
- [X] Signed off.
`
	body = opening + validation + closing
)

func loopxChange(t *testing.T) (p project, head string) {
	t.Helper()
	p = newProject(t, "smokegate.yaml", "preset: loopx\n", "total.py", filler)
	return p, p.Commit("Round once"+signedOff, "total.py", filler+"if a:\n    b\n")
}

func withBody(t *testing.T, text, head string) options {
	t.Helper()
	return options{PRBody: outside(t, "body.md", strings.ReplaceAll(text, "HEAD", head))}
}

func TestBodiesAgainstTheTemplate(t *testing.T) {
	t.Parallel()
	p, head := loopxChange(t)
	const row, criteria = "| `unit` | `passed` |", "Complete.\n\n| Criterion (spec clause) | Disposition |\n|---|---|\n| Rounding | "
	for _, c := range []struct {
		old, new string
		status   harness.Status
		findings []string
	}{
		{"", "", harness.Passed, nil},
		{"finished\n- Input classes: synthetic", "**Finished** (all of it). Input class: public fixture, synthetic; nothing private was read.", harness.Passed, nil},
		{"- Tested revision", "* **Tested code revision**", harness.Passed, nil},
		{row, "| unit / integration | Passed, with two skips. |", harness.Passed, nil},
		{row, "| manual | N/A |", harness.Passed, nil},
		{"`HEAD`", "base abcdef1234, head `HEAD`", harness.Passed, nil},
		{"`HEAD`", "run #42132115859 on `HEAD`", harness.Passed, nil},
		{"Complete.", "Complete.\n\n- Run state handling: unchanged\n- Tested revision parser: unchanged", harness.Passed, nil},
		{"`HEAD`", "tested against `HEAD`", harness.Passed, nil},
		{"synthetic", "none; docs only", harness.Passed, nil},
		{"## Scope And Continuation", "### Scope", harness.Passed, nil},
		{"Complete.", "Complete.\n\n| Case | Result |\n|---|---|\n| a | 3 ms |\n\n```\n- Run state: odd\n```\n<!--\n- Run state: odd\n-->", harness.Passed, nil},
		{"Complete.", criteria + "out of scope |", harness.Passed, nil},
		{"Run state", "Run status", harness.Passed, []string{"review/template body.md:12"}},
		{row, "| load test | passed |", harness.Passed, []string{"review/value body.md:17"}},
		{row, "| unit | running |", harness.Passed, []string{"review/value body.md:12"}},
		{"- [x] In scope.\n", "", harness.Passed, []string{"review/checklist body.md:32"}},

		{"Complete.", "Complete.\n<!-- " + secret("a") + "-->", harness.Failed, []string{credential + " body.md:8"}},
		{"## Scope And Continuation\n", "", harness.Failed, []string{"review/template body.md"}},
		{"## Scope And Continuation\n", "<!--\n## Scope And Continuation\n-->", harness.Failed, []string{"review/template body.md"}},
		{"totals were rounded twice.", "<!-- say why -->", harness.Failed, []string{"review/template body.md:1"}},
		{"finished", "<!-- choose one -->", harness.Failed, []string{"review/template body.md:12"}},
		{"finished", "done", harness.Failed, []string{"review/value body.md:12"}},
		{"finished", "running / finished", harness.Failed, []string{"review/value body.md:12"}},
		{"synthetic", "none, synthetic", harness.Failed, []string{"review/value body.md:13"}},
		{"synthetic", "synthetic, production data", harness.Failed, []string{"review/value body.md:13"}},
		{row, "| unit | green |", harness.Failed, []string{"review/value body.md:17"}},
		{row, "| unit | |", harness.Failed, []string{"review/value body.md:17"}},
		{row + " Twelve tests of rounding. |\n", "", harness.Failed, []string{"review/template body.md"}},
		{"Twelve tests", "Example only: tests", harness.Failed, []string{"review/placeholder body.md:17"}},
		{"Complete.", criteria + "not_met |", harness.Failed, []string{"review/value body.md:11"}},
		{"[x] In scope", "[ ] In scope", harness.Failed, []string{"review/checklist body.md:36"}},
		{"`HEAD`", "abcdef1234, since rebased as `HEAD`", harness.Failed, []string{"review/tested-revision body.md:11"}},
		{"`HEAD`", "latest", harness.Failed, []string{"review/tested-revision body.md:11"}},
		{"`HEAD`", "abcdef1234", harness.Failed, []string{"review/tested-revision body.md:11"}},
	} {
		t.Run(c.new, func(t *testing.T) {
			text := strings.Replace(body, c.old, c.new, 1)
			project{p.Repo, t}.want(withBody(t, text, head), c.status, c.findings...)
			// Pasting loses the boxes, the comments and the fences, and no other verdict.
			if !strings.ContainsAny(c.new, "<[") {
				if r := p.judge(withBody(t, pasted(text), head[:7])); r.Status != c.status {
					t.Errorf("pasted: %s with %+v", r.Status, r.Findings)
				}
			}
		})
	}
}

// pasted returns what copying the rendered page gives, as a Windows editor would save it.
func pasted(markdown string) string {
	for _, step := range [][2]string{
		{`(?m)^#+ |\*\*|` + "`", ""}, {`(?m)^[-*] (\[.\] )?`, "• "}, {`(?m)^\|[-| ]+\n`, ""}, {`(?m)^\| | \|$`, ""}, {` \| ?`, "\t"}, {`\n`, "\r\n"},
	} {
		markdown = regexp.MustCompile(step[0]).ReplaceAllString(markdown, step[1])
	}
	return "\uFEFF" + markdown
}

func TestATestedRevisionSurvivesOnlyARebase(t *testing.T) {
	t.Parallel()
	p, tested := loopxChange(t)
	p.moveBase("total.py", "zero\n"+filler)
	p.Git("rebase", "--quiet", "main")
	p.want(withBody(t, body, tested), harness.Passed)
	p.Commit("Only the indent"+signedOff, "total.py", "zero\n"+filler+"if a:\nb\n")
	p.want(withBody(t, body, tested), harness.Failed, "review/tested-revision body.md:11")
}

func TestWithoutATemplateABodyIsOnlyScanned(t *testing.T) {
	t.Parallel()
	p := newProject(t, "a.txt", "a\n")
	p.Commit("Add", "b.txt", "b\n")
	p.Write("body.md", "Anything.\n")
	if r := p.want(options{PRBody: "body.md"}, harness.Passed); r.Revision.Dirty {
		t.Error("the body counted as uncommitted work")
	}
	p.want(options{PRBody: "-", Stdin: strings.NewReader(utf16(secret("a")))}, harness.Failed, credential+" stdin:1")
	wantProblem(t, p.judge(options{PRBody: "absent.md"}), "cannot be read", "path")
}

func TestTheValidationSectionIsReadyToPaste(t *testing.T) {
	t.Parallel()
	p, head := loopxChange(t)
	var section strings.Builder
	if err := harness.Write(&section, "markdown", p.judge(options{})); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"- Tested revision: " + head + "\n", "| `static` | `passed` |", "| `real_entrypoint` | `not_run` |", "| `regression_parity` | `not_run` |", "not permission to merge"} {
		if !strings.Contains(section.String(), want) {
			t.Errorf("no %q in\n%s", want, &section)
		}
	}
	p.want(withBody(t, opening+section.String()+"\n"+closing, head), harness.Passed)
}

func TestUnderLoopXsConventionsAReviewHasAForm(t *testing.T) {
	t.Parallel()
	p, head := loopxChange(t)
	text := "Reviewer: human_operator\n\n"
	for _, title := range []string{"动机 / Motivation", "改动思路", "具体改动", "对主干的风险", "我的整体评价"} {
		text += "## " + title + "\n\n" + strings.Repeat("合计只取整一次，", 26) + "\n\n"
	}
	text += "**English verdict:** APPROVE, for " + head + "\n"
	approves := func(text string) bool {
		return p.judge(options{Reviews: reviews(t, review("reviewer", "APPROVED", head, 1, text))}).Status == harness.Passed
	}
	if !approves(text) || !approves(strings.TrimPrefix(pasted(text), "\uFEFF")) {
		t.Error("a full review does not count")
	}
	for name, text := range map[string]string{
		"bare":          "LGTM",
		"fenced":        "```\n" + text + "```\n",
		"commented":     "<!--\n" + text + "-->\n",
		"short":         strings.ReplaceAll(text, strings.Repeat("合计只取整一次，", 20), ""),
		"heading twice": text + "## 动机\n",
		"other head":    strings.ReplaceAll(text, head, strings.Repeat("a", 40)),
		"other verdict": strings.ReplaceAll(text, "APPROVE", "REQUEST_CHANGES"),
		"no reviewer":   strings.ReplaceAll(text, "Reviewer:", ""),
	} {
		if approves(text) {
			t.Errorf("a review that is %s counts", name)
		}
	}
}
